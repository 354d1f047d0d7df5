package dev.headroom.analysis.pool;

import static dev.headroom.ingest.tables.OfPool.POOL_DOC;
import static dev.headroom.ingest.tables.OfPool.TRACE_DOC;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.OfPool;
import dev.headroom.ingest.tables.Timing;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row of the pools table. */
public record PoolRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("Whether start times were observed, or taken to be the submit times.") Timing timing,
    @Doc(value = "Jobs with a usable allocation.", unit = "jobs") long jobs,
    @Doc(
            value =
                "The mean number running, over the time when the pool is not empty, and inside the"
                    + " export's window where spans gives one.",
            unit = "jobs")
        double meanConcurrency,
    @Doc(value = "The mean in use over the same time.", unit = "GPUs") double meanGpus,
    @Doc(value = "The most running at one time.", unit = "jobs") long peakConcurrency,
    @Doc(value = "The most in use at one time.", unit = "GPUs") double peakGpus,
    @Doc(
            value =
                "The lowest level not exceeded for 99% of the time from first start to last end.",
            unit = "GPUs")
        double p99Gpus,
    @Doc(
            value = "The size of the pool. Of daily quotas, the lower median of the days above 0.",
            unit = "GPUs")
        double capacityGpus,
    @Doc(
            "quota: stated by the log, the site or --capacity. peak: an estimate, the greater of"
                + " peak_gpus and max_job_gpus.")
        CapacitySource capacitySource,
    @Doc("mean_gpus, less any that were borrowed, over capacity_gpus.") double load,
    @Doc(value = "The size of the largest job.", unit = "GPUs") double maxJobGpus,
    @Doc(
            "The largest job over the capacity; with daily quotas, each job over the quota of its"
                + " start day.")
        double maxJobRatio,
    @Doc(value = "Jobs that take at least a quarter of the capacity.", unit = "jobs")
        long jobsOverQuarter,
    @Doc(value = "Jobs that take at least half.", unit = "jobs") long jobsOverHalf,
    @Doc(value = "Jobs that take all of it.", unit = "jobs") long jobsWholePool,
    @Doc(value = "The GPU time of all allocations.", unit = "GPU hours") double gpuHours,
    @Doc(value = "Jobs that queued and never ran.", unit = "jobs") long neverStartedJobs,
    @Doc(value = "The largest request among them, where the log gives it.", unit = "GPUs")
        @Nullable Double maxNeverStartedGpus,
    @Doc(value = "Jobs that reach max_job_ratio, and so carry the verdict.", unit = "jobs")
        long jobsAtMaxRatio,
    @Doc(
            value =
                "For a ClusterQueue in a cohort, the part of mean_gpus that lay above its"
                    + " capacity.",
            unit = "GPUs")
        @Nullable Double meanBorrowedGpus)
    implements OfPool, Serializable {
  public static final Table<PoolRow> TABLE =
      Table.of("pools", PoolRow.class, "A row for each pool of each trace.");

  /** Where a capacity comes from. */
  public enum CapacitySource {
    QUOTA,
    PEAK
  }

  /** The mean in use of its own GPUs. */
  public double meanOwnGpus() {
    return meanGpus - Objects.requireNonNullElse(meanBorrowedGpus, 0.0);
  }

  /** What tells it from some other pools: its own name if that does, and else its trace's too. */
  public String nameAmong(List<PoolRow> all) {
    return all.stream().anyMatch(other -> other.pool.equals(pool) && !other.trace.equals(trace))
        ? key().toString()
        : pool;
  }

  public long capacityMilliGpus() {
    return Math.round(capacityGpus * JobRow.MILLI);
  }

  /**
   * The pool of this name, or without a name the only one. The name must be that of some pool.
   *
   * @param purpose for the message if there are several, as in "explain with --pool"
   */
  public static PoolRow only(List<PoolRow> pools, @Nullable String name, String purpose) {
    boolean isWholeName =
        name != null && pools.stream().anyMatch(row -> row.key().isNamedWhole(name));
    List<PoolRow> meant =
        pools.stream()
            .filter(
                row ->
                    name == null
                        || (isWholeName ? row.key().isNamedWhole(name) : row.key().isNamed(name)))
            .toList();
    if (meant.size() > 1) {
      boolean oneTrace = meant.stream().map(PoolRow::trace).distinct().count() == 1;
      throw new UserError(
          "Say which pool to "
              + purpose
              + ": "
              + Words.some(
                  meant.stream().map(row -> oneTrace ? row.pool() : row.key().toString()).toList(),
                  20)
              + ".");
    }
    return meant.get(0);
  }
}
