package dev.headroom.analysis.causes;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.queue.Cause;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Reason;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The time of each of some waiting jobs under each reason.
 *
 * <p>They are the leaves of a tree, and time is added at the highest branches whose jobs all have
 * the same reason. So a stretch mostly costs one step however many they are, as long as they join
 * in about their order of arrival. A leaf may also stand for a whole tree of its own. Memory
 * follows the jobs that are in it.
 */
final class WaitClocks {
  /** Hears how many jobs a reason was given to. */
  @FunctionalInterface
  interface Counter {
    void add(Reason reason, int jobs);
  }

  /**
   * A stretch of time, and the reason of each job in it. The jobs from some number on are the
   * younger ones. An older one is late if it starts at or after some time.
   */
  record Stretch(
      long from,
      long until,
      long firstYounger,
      Reason younger,
      Reason older,
      long lateFrom,
      Reason olderAndLate) {
    static Stretch forAll(long from, long until, Reason reason) {
      return new Stretch(from, until, Long.MIN_VALUE, reason, reason, 0, reason);
    }
  }

  /** The place of a job, or of another tree, in this one. */
  static final class Leaf {
    private final @Nullable WaitClocks inner;
    private int branch;

    private Leaf(@Nullable WaitClocks inner) {
      this.inner = inner;
    }
  }

  /** The time under one reason at each branch, which its children have not been given yet. */
  private record Clock(Reason reason, long[] millis) {}

  /**
   * The jobs under a branch: how many, and the first and last of their numbers and their starts.
   */
  private record Span(int jobs, long oldest, long newest, long firstStart, long lastStart) {
    static final Span EMPTY =
        new Span(0, Long.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE);

    Span plus(Span other) {
      if (jobs == 0 || other.jobs == 0) {
        return jobs == 0 ? other : this;
      }
      return new Span(
          jobs + other.jobs,
          Math.min(oldest, other.oldest),
          Math.max(newest, other.newest),
          Math.min(firstStart, other.firstStart),
          Math.max(lastStart, other.lastStart));
    }
  }

  private static final int ROOT = 1;

  private final List<Clock> clocks = new ArrayList<>(2);

  /** The places that have been given out, of a power of two. Those that were left are empty. */
  private final List<Leaf> leaves = new ArrayList<>(1);

  private Span[] spans = {Span.EMPTY, Span.EMPTY};

  /** When the jobs under each branch last had a reason that counts as held. */
  private long[] heldUntil = new long[2];

  int jobs() {
    return spans[ROOT].jobs;
  }

  long oldest() {
    return spans[ROOT].oldest;
  }

  long firstStart() {
    return spans[ROOT].firstStart;
  }

  /** Adds a job that will stop waiting at some time. */
  Leaf join(long number, long start) {
    return place(new Leaf(null), new Span(1, number, number, start, start));
  }

  Wait leave(Leaf leaf, QueuedJob job) {
    passDownTo(leaf.branch);
    List<Wait.Share> shares = new ArrayList<>(clocks.size());
    for (Clock clock : clocks) {
      if (clock.millis[leaf.branch] > 0) {
        shares.add(new Wait.Share(clock.reason, clock.millis[leaf.branch]));
      }
    }
    set(leaf.branch, Span.EMPTY);
    return new Wait(job, shares, heldUntil[leaf.branch]);
  }

  /**
   * Adds all jobs of another tree, which may change only between {@link #settle} and {@link
   * #refresh}.
   */
  Leaf adopt(WaitClocks inner) {
    return place(new Leaf(inner), inner.spans[ROOT]);
  }

  /** Gives an adopted tree the time that was added above it. */
  void settle(Leaf leaf) {
    WaitClocks inner = requireNonNull(leaf.inner);
    passDownTo(leaf.branch);
    for (Clock clock : clocks) {
      if (clock.millis[leaf.branch] > 0) {
        inner.clockOf(clock.reason)[ROOT] += clock.millis[leaf.branch];
      }
    }
    inner.heldUntil[ROOT] = Math.max(inner.heldUntil[ROOT], heldUntil[leaf.branch]);
    clear(leaf.branch);
  }

  void refresh(Leaf leaf) {
    set(leaf.branch, requireNonNull(leaf.inner).spans[ROOT]);
  }

  void release(Leaf leaf) {
    settle(leaf);
    set(leaf.branch, Span.EMPTY);
  }

  void add(Stretch stretch, Counter counter) {
    add(ROOT, stretch, counter);
  }

  private void add(int branch, Stretch stretch, Counter counter) {
    Span span = spans[branch];
    if (span.jobs == 0) {
      return;
    }
    Reason reason = reasonOfAll(span, stretch);
    if (reason != null) {
      clockOf(reason)[branch] += stretch.until - stretch.from;
      if (reason.kind().total() == Cause.HELD) {
        heldUntil[branch] = stretch.until;
      }
      counter.add(reason, span.jobs);
    } else if (branch >= width()) {
      requireNonNull(leaves.get(branch - width()).inner).add(stretch, counter);
    } else {
      add(2 * branch, stretch, counter);
      add(2 * branch + 1, stretch, counter);
    }
  }

  private static @Nullable Reason reasonOfAll(Span span, Stretch stretch) {
    if (span.oldest >= stretch.firstYounger) {
      return stretch.younger;
    }
    if (span.newest >= stretch.firstYounger) {
      return null;
    }
    if (span.lastStart < stretch.lateFrom) {
      return stretch.older;
    }
    return span.firstStart >= stretch.lateFrom ? stretch.olderAndLate : null;
  }

  private int width() {
    return spans.length / 2;
  }

  @SuppressWarnings(
      "ReferenceEquality") // Quicker, and a reason that has two clocks adds up the same.
  private long[] clockOf(Reason reason) {
    for (int index = 0; index < clocks.size(); index++) {
      if (clocks.get(index).reason == reason) {
        return clocks.get(index).millis;
      }
    }
    clocks.add(new Clock(reason, new long[spans.length]));
    return clocks.get(clocks.size() - 1).millis;
  }

  private Leaf place(Leaf leaf, Span span) {
    if (leaves.size() == width()) {
      rebuild();
    }
    leaf.branch = width() + leaves.size();
    leaves.add(leaf);
    passDownTo(leaf.branch);
    clear(leaf.branch);
    set(leaf.branch, span);
    return leaf;
  }

  private void set(int leaf, Span span) {
    spans[leaf] = span;
    for (int branch = leaf / 2; branch >= ROOT; branch /= 2) {
      spans[branch] = spans[2 * branch].plus(spans[2 * branch + 1]);
    }
  }

  /** Leaves nothing at the branches above a leaf, so that it has all of its time. */
  private void passDownTo(int leaf) {
    for (int shift = Integer.numberOfTrailingZeros(width()); shift > 0; shift--) {
      passDown(leaf >> shift);
    }
  }

  private void passDown(int branch) {
    for (int child = 2 * branch; child <= 2 * branch + 1; child++) {
      for (int index = 0; index < clocks.size(); index++) {
        long[] millis = clocks.get(index).millis;
        millis[child] += millis[branch];
      }
      heldUntil[child] = Math.max(heldUntil[child], heldUntil[branch]);
    }
    clear(branch);
  }

  private void clear(int branch) {
    for (int index = 0; index < clocks.size(); index++) {
      clocks.get(index).millis[branch] = 0;
    }
    heldUntil[branch] = 0;
  }

  /**
   * Drops the leaves that were left and the reasons that only they had, and makes room for more.
   */
  private void rebuild() {
    for (int branch = ROOT; branch < width(); branch++) {
      passDown(branch);
    }
    Span[] oldSpans = spans;
    leaves.removeIf(leaf -> oldSpans[leaf.branch].jobs == 0);
    leaves.sort(Comparator.comparingLong(leaf -> oldSpans[leaf.branch].oldest));
    spans = new Span[2 * Integer.highestOneBit(Math.max(1, 3 * leaves.size()))];
    Arrays.fill(spans, Span.EMPTY);
    clocks.removeIf(clock -> leaves.stream().allMatch(leaf -> clock.millis[leaf.branch] == 0));
    clocks.replaceAll(clock -> new Clock(clock.reason, atNewPlaces(clock.millis)));
    heldUntil = atNewPlaces(heldUntil);
    for (int index = 0; index < leaves.size(); index++) {
      spans[width() + index] = oldSpans[leaves.get(index).branch];
      leaves.get(index).branch = width() + index;
    }
    for (int branch = width() - 1; branch >= ROOT; branch--) {
      spans[branch] = spans[2 * branch].plus(spans[2 * branch + 1]);
    }
  }

  private long[] atNewPlaces(long[] old) {
    long[] moved = new long[spans.length];
    for (int index = 0; index < leaves.size(); index++) {
      moved[width() + index] = old[leaves.get(index).branch];
    }
    return moved;
  }
}
