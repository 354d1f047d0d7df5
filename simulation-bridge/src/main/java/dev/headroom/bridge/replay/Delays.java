package dev.headroom.bridge.replay;

import dev.headroom.data.table.ExactSum;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.workload.Timetable;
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
  private static final double MILLIS = 1_000;

  private final PoolKey pool;
  private final String policy;
  private final long capacityMilliGpus;
  private final PoolJobs jobs;
  private final @Nullable Timetable timetable;
  private final @Nullable NodeUse nodes;

  /**
   * Takes the timetable of these jobs, or null for the times that the log recorded; and their use
   * of nodes, if they ran on any.
   */
  Delays(
      PoolKey pool,
      String policy,
      long capacityMilliGpus,
      PoolJobs jobs,
      @Nullable Timetable timetable,
      @Nullable NodeUse nodes) {
    this.nodes = nodes;
    this.pool = pool;
    this.policy = policy;
    this.capacityMilliGpus = capacityMilliGpus;
    this.jobs = jobs;
    this.timetable = timetable;
  }

  List<ReplayRow> rows() {
    if (jobs.isEmpty()) {
      return List.of();
    }
    long elapsed =
        Math.max(
            1,
            IntStream.range(0, jobs.size()).mapToLong(this::end).max().orElseThrow()
                - jobs.submit(0));
    SortedMap<Integer, IntStream.Builder> classes = new TreeMap<>();
    for (int number = 0; number < jobs.size(); number++) {
      long wholeGpusBelow = (jobs.milliGpus(number) - 1) / JobRow.MILLI;
      classes
          .computeIfAbsent(-Long.numberOfLeadingZeros(wholeGpusBelow), any -> IntStream.builder())
          .add(number);
    }
    List<ReplayRow> rows =
        new ArrayList<>(List.of(row(IntStream.range(0, jobs.size()).toArray(), true, elapsed)));
    classes.values().forEach(members -> rows.add(row(members.build().toArray(), false, elapsed)));
    return rows;
  }

  private ReplayRow row(int[] members, boolean all, long elapsed) {
    long[] delays = new long[members.length];
    ExactSum delay = new ExactSum();
    ExactSum work = new ExactSum();
    DoubleSummaryStatistics slowdown = new DoubleSummaryStatistics();
    DoubleSummaryStatistics sizes = new DoubleSummaryStatistics();
    for (int i = 0; i < members.length; i++) {
      int job = members[i];
      long duration = jobs.duration(job);
      delays[i] = timetable == null ? jobs.recordedDelay(job) : jobs.delay(job, end(job));
      delay.add(delays[i]);
      work.addProduct(jobs.milliGpus(job), duration);
      slowdown.accept(
          Math.max(
              1,
              (double) (delays[i] + duration)
                  / Math.max((double) duration, SHORTEST_DURATION_MILLIS)));
      sizes.accept((double) jobs.milliGpus(job) / JobRow.MILLI);
    }
    Arrays.sort(delays);
    int rank95 = (int) ((95L * delays.length + 99) / 100);
    return new ReplayRow(
        pool.trace(),
        pool.pool(),
        policy,
        (double) capacityMilliGpus / JobRow.MILLI,
        all ? ReplayRow.ALL_SIZES : label(sizes),
        members.length,
        delay.over(members.length, (long) MILLIS),
        (double) delays[rank95 - 1] / MILLIS,
        (double) delays[delays.length - 1] / MILLIS,
        slowdown.getAverage(),
        work.over(capacityMilliGpus, elapsed),
        timetable == null ? null : Arrays.stream(members).mapToLong(timetable::preemptions).sum(),
        sizes.getMax(),
        nodes == null ? null : nodes.extraNodes(members),
        nodes == null ? null : nodes.warmShare(members),
        nodes == null || !all ? null : nodes.useByType(elapsed));
  }

  private long end(int number) {
    return timetable == null ? jobs.recordedEnd(number) : timetable.end(number);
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
