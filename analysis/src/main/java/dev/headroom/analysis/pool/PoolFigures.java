package dev.headroom.analysis.pool;

import dev.headroom.analysis.census.PoolCensus;
import dev.headroom.analysis.census.Quotas;
import dev.headroom.analysis.walk.Levels;
import dev.headroom.analysis.walk.Profile;
import dev.headroom.data.table.ExactSum;
import dev.headroom.ingest.assemble.TraceSummary;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Works out the figures of one pool. All comparisons are on whole thousandths of a GPU.
 *
 * @param quota the stated capacity, in thousandths of a GPU
 */
public record PoolFigures(
    PoolKey key,
    Timing timing,
    Profile profile,
    PoolCensus census,
    OptionalLong quota,
    boolean mayBorrow) {
  /** Jobs of one size, and the capacity that they are held against. */
  private record Share(long milliGpus, long capacity, long jobs) {
    double ratio() {
      return (double) milliGpus / (double) capacity;
    }
  }

  public PoolRow row() {
    Levels gpus = profile.milliGpus();
    long largest = sizes().stream().mapToLong(SizeRow::milliGpus).max().orElseThrow();
    long capacity = quota.orElse(Math.max(gpus.peak(), largest));
    // A pool whose every run has no length is never busy, and its means are 0.
    long busyMillis = Math.max(1, profile.averagedMilliGpus().busyMillis());
    ExactSum averaged = profile.averagedMilliGpus().area();
    ExactSum borrowed =
        mayBorrow ? profile.averagedMilliGpus().areaAbove(capacity) : new ExactSum();
    List<Share> shares = shares(capacity);
    double ratio =
        shares.stream()
            .mapToDouble(Share::ratio)
            .max()
            .orElse((double) largest / (double) capacity);
    return new PoolRow(
        key.trace(),
        key.pool(),
        timing,
        sizes().stream().mapToLong(SizeRow::jobs).sum(),
        profile.averagedJobs().area().over(busyMillis),
        averaged.over(busyMillis, JobRow.MILLI),
        profile.jobs().peak(),
        whole(gpus.peak()),
        whole(gpus.percentile(99)),
        whole(capacity),
        quota.isPresent() ? PoolRow.CapacitySource.QUOTA : PoolRow.CapacitySource.PEAK,
        averaged.over(busyMillis, capacity) - borrowed.over(busyMillis, capacity),
        whole(largest),
        ratio,
        jobs(shares, share -> 4 * share.milliGpus() >= share.capacity()),
        jobs(shares, share -> 2 * share.milliGpus() >= share.capacity()),
        jobs(shares, share -> share.milliGpus() >= share.capacity()),
        gpus.area().over(TraceSummary.MILLI_GPU_MS_AN_HOUR),
        census.neverStarted(),
        census.largestNeverStarted() == 0 ? null : whole(census.largestNeverStarted()),
        jobs(shares, share -> share.ratio() == ratio),
        mayBorrow ? borrowed.over(busyMillis, JobRow.MILLI) : null);
  }

  public List<SizeRow> sizes() {
    return census.addTo(new TreeMap<>(), size -> size).entrySet().stream()
        .filter(size -> size.getValue().ran() > 0)
        .map(
            size ->
                new SizeRow(
                    key.trace(),
                    key.pool(),
                    whole(size.getKey()),
                    size.getValue().ran(),
                    size.getValue().runMs().over(1_000)))
        .toList();
  }

  /** Leaves out the jobs that started on a day whose quota is 0. */
  private List<Share> shares(long capacity) {
    List<Share> shares = new ArrayList<>();
    census
        .counts()
        .forEach(
            (size, count) -> {
              if (count.ran() > 0 && size.dayQuota() != 0) {
                shares.add(
                    new Share(
                        size.milliGpus(),
                        size.dayQuota() == Quotas.UNDATED ? capacity : size.dayQuota(),
                        count.ran()));
              }
            });
    return shares;
  }

  private static long jobs(List<Share> shares, Predicate<Share> test) {
    return shares.stream().filter(test).mapToLong(Share::jobs).sum();
  }

  private static double whole(long milliGpus) {
    return (double) milliGpus / JobRow.MILLI;
  }
}
