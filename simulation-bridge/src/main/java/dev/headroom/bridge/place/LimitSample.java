package dev.headroom.bridge.place;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.replay.TimeLimits;
import dev.headroom.data.io.Location;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.table.RowReader;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.OfPool;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.TraceRow;
import dev.headroom.simulation.workload.JobLimits;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The time limits of a pool's jobs, as far as a model needs them.
 *
 * @param jobs those whose ids have the least hashes, which are the same however the table is split
 * @param longestMs the longest limit of any job; 0 if none has one
 */
record LimitSample(List<Drawn> jobs, long longestMs) implements Serializable {
  private static final int SIZE = 1_000;

  private static final Comparator<Drawn> ORDER =
      Comparator.comparingLong(Drawn::hash)
          .thenComparingLong(Drawn::runMs)
          .thenComparingLong(Drawn::limitMs);

  /** The limit is -1 where a job has none. */
  record Drawn(long hash, long runMs, long limitMs) implements Serializable {}

  private record Limited(
      String trace, String pool, String jobId, long runMs, @Nullable Long timeLimitMs)
      implements OfPool {
    static final Table<Limited> TABLE = JobRow.TABLE.select(Limited.class);
  }

  /**
   * Takes the parts of the jobs table. A pool has no entry if its limits cannot serve as estimates.
   */
  static Map<PoolKey, LimitSample> of(Cluster cluster, List<Location> parts) {
    Map<PoolKey, LimitSample> samples =
        cluster.tasks(parts).map(LimitSample::ofPart).treeReduce(LimitSample::merged);
    samples.values().removeIf(sample -> !sample.isUsable());
    return samples;
  }

  /** A job with no limit is estimated exactly, as in a replay. */
  JobLimits in(double meanDurationMs) {
    return new JobLimits.Like(
        jobs.stream()
            .map(
                job ->
                    new JobLimits.Example(
                        (double) job.runMs / meanDurationMs,
                        (double) (job.limitMs < 0 ? job.runMs : job.limitMs) / meanDurationMs))
            .toList(),
        (double) longestMs / meanDurationMs);
  }

  private boolean isUsable() {
    List<Drawn> limited = jobs.stream().filter(job -> job.limitMs >= 0).toList();
    return TimeLimits.unusable(
            limited.size(),
            limited.stream().filter(job -> TraceRow.isFarOverLimit(job.runMs, job.limitMs)).count())
        .isEmpty();
  }

  private static Map<PoolKey, LimitSample> ofPart(Location part) throws IOException {
    Map<PoolKey, PriorityQueue<Drawn>> kept = new HashMap<>();
    Map<PoolKey, Long> longest = new HashMap<>();
    RowReader.forEach(
        Limited.TABLE,
        part,
        job -> {
          if (job.runMs() > 0) {
            long limit = Objects.requireNonNullElse(job.timeLimitMs(), -1L);
            longest.merge(job.key(), Math.max(0, limit), Math::max);
            PriorityQueue<Drawn> own =
                kept.computeIfAbsent(job.key(), any -> new PriorityQueue<>(ORDER.reversed()));
            own.add(
                new Drawn(
                    new SplittableRandom(job.jobId().hashCode()).nextLong(), job.runMs(), limit));
            if (own.size() > SIZE) {
              own.remove();
            }
          }
        });
    Map<PoolKey, LimitSample> samples = new HashMap<>();
    kept.forEach(
        (pool, jobs) ->
            samples.put(
                pool,
                new LimitSample(
                    jobs.stream().sorted(ORDER).toList(), requireNonNull(longest.get(pool)))));
    return samples;
  }

  private static Map<PoolKey, LimitSample> merged(
      Map<PoolKey, LimitSample> some, Map<PoolKey, LimitSample> others) {
    Map<PoolKey, LimitSample> all = new HashMap<>(some);
    others.forEach(
        (pool, sample) ->
            all.merge(
                pool,
                sample,
                (one, other) ->
                    new LimitSample(
                        Stream.concat(one.jobs.stream(), other.jobs.stream())
                            .sorted(ORDER)
                            .limit(SIZE)
                            .toList(),
                        Math.max(one.longestMs, other.longestMs))));
    return all;
  }
}
