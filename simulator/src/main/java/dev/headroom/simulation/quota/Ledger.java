package dev.headroom.simulation.quota;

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
  private final long[] held;

  /** Starts with nothing held. */
  public Ledger(List<Limit> limits) {
    this(List.copyOf(limits), new long[limits.size()]);
    for (int index = 0; index < limits.size(); index++) {
      if (limits.get(index).parent() >= index) {
        throw new IllegalArgumentException(
            "Invalid limit: " + limits.get(index).name() + " (after the limit above it)");
      }
    }
  }

  private Ledger(List<Limit> limits, long[] held) {
    this.limits = limits;
    this.held = held;
  }

  /** The same amounts, to be changed apart from these. */
  public Ledger copy() {
    return new Ledger(limits, held.clone());
  }

  /** The nearest limit that so much more would pass; null if there is room under all. */
  public @Nullable Limit blocking(int chargedTo, long amount) {
    for (int index = chargedTo; index != NONE; index = limits.get(index).parent()) {
      if (amount > limits.get(index).most() - held[index]) {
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
