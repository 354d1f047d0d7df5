package dev.headroom.simulation.slurm;

import java.util.function.IntToLongFunction;

/**
 * When Slurm's backfilling expects running jobs to end. To find a start for a waiting job, it takes
 * the running ones away in steps, of which the first reaches 30 s ahead and each later one twice as
 * far, and plans the start at the last end of a step. The rule is that of bf_window_linear in
 * slurm.conf(5), where that is not set.
 *
 * <p>A start is thus planned later than it need be, which leaves more room for other jobs to get
 * ahead, and puts it sooner beyond the window.
 */
final class CoarseEnds {
  private static final int FIRST_STEP_SECONDS = 30;

  private final IntToLongFunction ends;
  private final int count;
  private final long firstStep;
  private final long origin;

  /** By the step; 0 where it has not been looked up. */
  private final long[] lastEnds = new long[Long.SIZE];

  /** Takes so many ends in rising order, counted from now and above 0. */
  CoarseEnds(IntToLongFunction ends, int count, long now, double ticksPerSecond) {
    this.ends = ends;
    this.count = count;
    firstStep = Math.max(1, Math.round(FIRST_STEP_SECONDS * ticksPerSecond));
    // The steps count from the first half minute on the clock after the first end.
    long first = count == 0 ? 0 : ends.applyAsLong(0);
    origin = first + firstStep - Math.floorMod(now + first, firstStep);
  }

  /** The last end in the step of a time, if that is later. */
  long of(long end) {
    // The first step that reaches it, found without a division since this runs for every node.
    int step =
        Math.max(
            0,
            Long.numberOfLeadingZeros(firstStep)
                - Long.numberOfLeadingZeros(Math.max(1, end - origin)));
    step += firstStep << step < end - origin ? 1 : 0;
    if (lastEnds[step] == 0) {
      lastEnds[step] = lastUpTo(origin + (firstStep << step));
    }
    return Math.max(end, lastEnds[step]);
  }

  private long lastUpTo(long time) {
    int low = 0;
    for (int high = count; low < high; ) {
      int middle = (low + high) >>> 1;
      if (ends.applyAsLong(middle) <= time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low == 0 ? -1 : ends.applyAsLong(low - 1);
  }
}
