package dev.headroom.bridge.replay;

import dev.headroom.data.table.ExactSum;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.workload.Schedule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sums up the delays of one schedule, for all jobs and by class of size. */
final class Delays {
  private static final double SHORTEST_DURATION_MILLIS = 10_000;

  private final PoolKey pool;
  private final String policy;
  private final long capacityMilliGpus;
  private final JobTable jobs;
  private final @Nullable Schedule schedule;
  private final @Nullable NodeUse nodes;

  /**
   * Takes the schedule of these jobs, or null for the times that the log recorded; and their use of
   * nodes, if they ran on any.
   */
  Delays(
      PoolKey pool,
      String policy,
      long capacityMilliGpus,
      JobTable jobs,
      @Nullable Schedule schedule,
      @Nullable NodeUse nodes) {
    this.nodes = nodes;
    this.pool = pool;
    this.policy = policy;
    this.capacityMilliGpus = capacityMilliGpus;
    this.jobs = jobs;
    this.schedule = schedule;
  }

  /** Takes the indexes of the jobs to sum up. */
  List<ReplayRow> rows(int[] own) {
    if (own.length == 0) {
      return List.of();
    }
    long elapsed =
        Math.max(
            1, Arrays.stream(own).mapToLong(this::end).max().orElseThrow() - jobs.submit(own[0]));
    SortedMap<Integer, IntStream.Builder> classes = new TreeMap<>();
    for (int number : own) {
      long wholeGpusBelow = (jobs.milliGpus(number) - 1) / JobRow.MILLI;
      classes
          .computeIfAbsent(-Long.numberOfLeadingZeros(wholeGpusBelow), any -> IntStream.builder())
          .add(number);
    }
    List<ReplayRow> rows = new ArrayList<>(List.of(row(own, true, elapsed)));
    classes.values().forEach(members -> rows.add(row(members.build().toArray(), false, elapsed)));
    return rows;
  }

  private ReplayRow row(int[] members, boolean all, long elapsed) {
    long[] delays = new long[members.length];

    ExactSum work = new ExactSum();
    DoubleSummaryStatistics slowdown = new DoubleSummaryStatistics();
    DoubleSummaryStatistics sizes = new DoubleSummaryStatistics();
    for (int i = 0; i < members.length; i++) {
      int job = members[i];
      long duration = jobs.duration(job);
      delays[i] =
          schedule == null ? jobs.recordedDelay(job) : end(job) - schedule.arrival(job) - duration;

      work.addProduct(jobs.milliGpus(job), duration);
      slowdown.accept(
          Math.max(
              1,
              (double) (delays[i] + duration)
                  / Math.max((double) duration, SHORTEST_DURATION_MILLIS)));
      sizes.accept((double) jobs.milliGpus(job) / JobRow.MILLI);
    }
    DelayCounts counts = DelayCounts.of(Arrays.stream(delays));
    return new ReplayRow(
        pool.trace(),
        pool.pool(),
        policy,
        (double) capacityMilliGpus / JobRow.MILLI,
        all ? ReplayRow.ALL_SIZES : label(sizes),
        members.length,
        counts.meanSeconds(),
        counts.percentileSeconds(95),
        counts.percentileSeconds(100),
        slowdown.getAverage(),
        work.over(capacityMilliGpus, elapsed),
        schedule == null ? null : Arrays.stream(members).mapToLong(schedule::preemptions).sum(),
        sizes.getMax(),
        nodes == null ? null : nodes.extraNodes(members),
        nodes == null ? null : nodes.warmShare(members),
        nodes == null || !all ? null : nodes.useByType(elapsed));
  }

  private long end(int number) {
    return schedule == null ? jobs.recordedEnd(number) : schedule.end(number);
  }

  /** Two dots, since a spreadsheet reads 5-8 as a date. */
  private static String label(DoubleSummaryStatistics sizes) {
    String largest = Words.amount(sizes.getMax());
    return (sizes.getMin() == sizes.getMax()
            ? largest
            : Words.amount(sizes.getMin()) + ".." + largest)
        .replace(",", "");
  }
}
