package dev.headroom.simulation.policy;

import java.util.Arrays;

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

  private CoarseEnds() {}

  /**
   * Moves each end to the last one of its step.
   *
   * @param ends in rising order, counted from now
   */
  static void coarsen(long[] ends, long now, double ticksPerSecond) {
    if (ends.length == 0) {
      return;
    }
    long firstStep = Math.max(1, Math.round(FIRST_STEP_SECONDS * ticksPerSecond));
    // The steps count from the first half minute on the clock after the first end.
    long origin = ends[0] + firstStep - Math.floorMod(now + ends[0], firstStep);
    long reach = firstStep;
    int last = 0;
    for (int first = 0; first < ends.length; first = ++last) {
      while (ends[first] - origin > reach) {
        reach *= 2;
      }
      while (last + 1 < ends.length && ends[last + 1] - origin <= reach) {
        last++;
      }
      Arrays.fill(ends, first, last, ends[last]);
    }
  }
}
