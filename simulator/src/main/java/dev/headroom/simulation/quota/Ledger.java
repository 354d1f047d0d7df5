package dev.headroom.simulation.quota;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is held under each limit. Limits form a tree, as a user's lies within an account's. A job is
 * charged to one limit, and counts against that and all above it.
 */
public final class Ledger {
  /** In place of a limit: of a job that is under none, or above one at the top of the tree. */
  public static final int NONE = -1;

  /**
   * The most that may be held at one time.
   *
   * @param parent the index of the limit above it, which comes before it; or {@link #NONE}
   */
  public record Limit(String name, long most, int parent) {}

  private final List<Limit> limits;
  private long[] held;

  /** Starts with nothing held. */
  public Ledger(List<Limit> limits) {
    this(new ArrayList<>(), new long[limits.size()]);
    limits.forEach(this::add);
  }

  private Ledger(List<Limit> limits, long[] held) {
    this.limits = limits;
    this.held = held;
  }

  /**
   * Adds a limit under which nothing is held, and gives its index. A copy must not be given any.
   */
  public int add(Limit limit) {
    int index = limits.size();
    if (limit.parent() >= index) {
      throw new IllegalArgumentException(
          "Invalid limit: " + limit.name() + " (after the limit above it)");
    }
    limits.add(limit);
    held = index < held.length ? held : Arrays.copyOf(held, 2 * index + 1);
    return index;
  }

  /**
   * What is left under one limit, whatever those above it leave. It is negative if that is passed.
   */
  public long room(int index) {
    return limits.get(index).most() - held[index];
  }

  /** The same amounts, to be changed apart from these. */
  public Ledger copy() {
    return new Ledger(limits, held.clone());
  }

  /** The nearest limit that so much more would pass; null if there is room under all. */
  public @Nullable Limit blocking(int chargedTo, long amount) {
    for (int index = chargedTo; index != NONE; index = limits.get(index).parent()) {
      if (amount > room(index)) {
        return limits.get(index);
      }
    }
    return null;
  }

  /** A negative amount gives room back. */
  public void charge(int chargedTo, long amount) {
    for (int index = chargedTo; index != NONE; index = limits.get(index).parent()) {
      held[index] += amount;
    }
  }
}
