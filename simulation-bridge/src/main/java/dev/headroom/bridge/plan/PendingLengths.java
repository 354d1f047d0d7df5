package dev.headroom.bridge.plan;

import dev.headroom.analysis.waits.Band;
import dev.headroom.bridge.replay.DelayCounts;
import dev.headroom.bridge.replay.JobTable;
import dev.headroom.data.table.Millis;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Guesses for how long the jobs that were still pending at the log's end would have run. */
final class PendingLengths {
  private final JobTable jobs;
  private final long capacity;
  private final OptionalDouble usualShareOfLimit;
  private final Map<Band, Long> medians = new EnumMap<>(Band.class);

  /** Takes a pool's jobs, of which at least one ran, and whether its time limits can be right. */
  PendingLengths(JobTable jobs, long capacityMilliGpus, boolean limitsAreUsable) {
    this.jobs = jobs;
    capacity = capacityMilliGpus;
    int[] limited = ran().filter(job -> limitsAreUsable && jobs.timeLimit(job) > 0).toArray();
    // A share of sums, so that the guesses add up to the right load.
    usualShareOfLimit =
        limited.length == 0
            ? OptionalDouble.empty()
            : OptionalDouble.of(
                Math.min(
                    1,
                    Arrays.stream(limited).mapToDouble(jobs::duration).sum()
                        / Arrays.stream(limited).mapToDouble(jobs::timeLimit).sum()));
  }

  /** A job's limit times the usual share of a limit, or else the median length of its band. */
  long of(int job) {
    return usualShareOfLimit.isPresent() && jobs.timeLimit(job) > 0
        ? Math.round(usualShareOfLimit.getAsDouble() * (double) jobs.timeLimit(job))
        : medians.computeIfAbsent(band(job), this::median);
  }

  private long median(Band band) {
    boolean bandRan = ran().anyMatch(job -> band(job) == band);
    return Millis.ofSeconds(
        DelayCounts.of(ran().filter(job -> !bandRan || band(job) == band).mapToLong(jobs::duration))
            .percentileSeconds(50));
  }

  private Band band(int job) {
    return Band.of(jobs.milliGpus(job), capacity);
  }

  private IntStream ran() {
    return jobs.indexes().filter(job -> !jobs.isPending(job));
  }
}
