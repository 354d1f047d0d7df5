package dev.headroom.bridge.plan;

import java.io.Serializable;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;

/**
 * The period in which a log's jobs were submitted, in milliseconds. Stragglers are outside it: an
 * export holds the few jobs that were submitted weeks before the rest and were still there, and
 * those weeks are not as empty as they look.
 */
record SubmitWindow(long first, long last) implements Serializable {
  /** At most one job in so many, at each end, is a straggler. */
  private static final int JOBS_A_STRAGGLER = 20;

  /** Stragglers come at least so many times more rarely than the other jobs. */
  private static final int TIMES_RARER = 10;

  /** And they add at least this share to the log's length, beyond what that rarity explains. */
  private static final double LEAST_SHARE = 0.1;

  /** Takes at least one submit time. */
  static SubmitWindow of(LongStream submits) {
    long[] times = submits.sorted().toArray();
    int end = times.length - 1;
    int most = times.length / JOBS_A_STRAGGLER;
    long core = times[end - most] - times[most];
    return new SubmitWindow(
        times[stragglers(count -> times[count] - times[0], most, core, times.length)],
        times[
            end - stragglers(count -> times[end] - times[end - count], most, core, times.length)]);
  }

  long length() {
    return last - first;
  }

  boolean contains(long time) {
    return first <= time && time <= last;
  }

  /** The instant so many parts of the way through. */
  long at(int parts, int of) {
    return first + length() * parts / of;
  }

  /** How many jobs to leave out at one end, given the time that leaving out so many saves. */
  private static int stragglers(IntToLongFunction saved, int most, long core, int jobs) {
    double rareGap = (double) TIMES_RARER * (double) core / jobs;
    int best = 0;
    double bestExcess = LEAST_SHARE * (double) core;
    for (int count = 1; count <= most && core > 0; count++) {
      double excess = (double) saved.applyAsLong(count) - count * rareGap;
      if (excess > bestExcess) {
        best = count;
        bestExcess = excess;
      }
    }
    return best;
  }
}
