package dev.headroom.bridge.plan;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.Band;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.PoolJobs;
import dev.headroom.bridge.replay.TimeLimits;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The jobs of one pool that fit its capacity and their accounts' caps, as a scenario starts from
 * them.
 */
final class LoggedPool {
  private final PoolRow row;
  private final PoolJobs jobs;
  private final int leftOut;
  private final boolean reported;
  private final Optional<String> unusableLimits;
  private final Estimates estimates;

  /** Takes whether the answer is about this pool's jobs, which may also just share the GPUs. */
  LoggedPool(PoolRow row, PoolJobs all, boolean reported, PlanOptions options) {
    this.row = row;
    this.reported = reported;
    jobs =
        all.select(
            job ->
                all.milliGpus(job) <= row.capacityMilliGpus()
                    && options.caps().allow(all.owner(job), all.milliGpus(job)));
    leftOut = all.size() - jobs.size();
    unusableLimits =
        options.estimates() == Estimates.LIMIT ? TimeLimits.unusable(all) : Optional.empty();
    estimates = unusableLimits.isEmpty() ? options.estimates() : Estimates.EXACT;
  }

  PoolRow row() {
    return row;
  }

  PoolJobs jobs() {
    return jobs;
  }

  /** How many jobs could never start. */
  int leftOut() {
    return leftOut;
  }

  boolean isReported() {
    return reported;
  }

  /** Why its jobs are estimated exactly, though limits were asked for. */
  Optional<String> unusableLimits() {
    return unusableLimits;
  }

  Estimates estimates() {
    return estimates;
  }

  /** By the pool's capacity today, so that a band is the same jobs in every scenario. */
  Band band(int job) {
    return Band.of(jobs.milliGpus(job), row.capacityMilliGpus());
  }

  PlannedJob planned(int job) {
    return new PlannedJob(
        jobs.milliGpus(job),
        jobs.submit(job),
        jobs.heldUntil(job) - jobs.submit(job),
        jobs.duration(job),
        jobs.estimate(job, estimates),
        jobs.owner(job),
        jobs.modelName(job),
        jobs.speed(job),
        reported ? JobGroup.of(band(job)) : null);
  }

  /** The indexes of the jobs, in the order in which a replay lets them join the queue. */
  IntStream inOrder(Holds holds) {
    return holds == Holds.KEEP ? Arrays.stream(jobs.orderWithHolds()) : jobs.indexes();
  }
}
