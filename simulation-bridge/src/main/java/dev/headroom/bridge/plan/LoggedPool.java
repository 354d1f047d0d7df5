package dev.headroom.bridge.plan;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.Band;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.JobTable;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.replay.TimeLimits;
import dev.headroom.ingest.tables.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One pool's jobs as every scenario starts from them.
 *
 * @param reported whether the answer is about its jobs, which may also just share the GPUs
 * @param jobs those that fit its capacity and their accounts' caps, in arrival order
 * @param leftOut how many do not
 * @param longestLimit in milliseconds; 0 if its jobs are estimated exactly
 * @param unusableLimits why its jobs are estimated exactly, though that was not asked for
 */
record LoggedPool(
    PoolRow row,
    boolean reported,
    List<ReplayJob> jobs,
    int leftOut,
    long longestLimit,
    Optional<String> unusableLimits) {
  /**
   * Takes what the pool's speed of 1 is on the scale of the plan; and the largest job that it could
   * admit if it is replayed as a ClusterQueue, or else 0.
   */
  static LoggedPool of(
      PoolRow row,
      JobTable all,
      double speed,
      boolean reported,
      boolean isLinked,
      long largest,
      PlanOptions options) {
    long capacity = row.capacityMilliGpus();
    Optional<String> unusable = TimeLimits.unusable(all);
    Estimates estimates = unusable.isEmpty() ? options.estimates() : Estimates.EXACT;
    PendingLengths guesses = new PendingLengths(all, capacity, unusable.isEmpty());
    List<ReplayJob> jobs = new ArrayList<>();
    for (int job = 0; job < all.size(); job++) {
      long size = all.milliGpus(job);
      if (size <= Math.max(capacity, largest) && options.caps().allow(all.owner(job), size)) {
        ReplayJob logged =
            isLinked
                ? all.get(job).withoutLostRuns()
                : options.hasCohort() ? all.get(job).in(row.pool()) : all.get(job);
        // An evicted Workload waits again, and that is most of what borrowing costs it.
        long wait =
            largest > 0 && logged.hasWholeWait() ? logged.recordedDelay() : logged.recordedWait();
        long duration = all.isPending(job) ? guesses.of(job) : logged.duration();
        jobs.add(
            logged.planned(
                reported ? JobGroup.of(Band.of(size, capacity)) : null,
                duration,
                estimates.of(all.timeLimit(job), duration),
                all.speed(job) * speed,
                row.timing() == Timing.OBSERVED ? wait : ReplayJob.UNRECORDED));
      }
    }
    return new LoggedPool(
        row,
        reported,
        jobs,
        all.size() - jobs.size(),
        estimates == Estimates.LIMIT ? all.indexes().mapToLong(all::timeLimit).max().orElse(0) : 0,
        unusable.filter(reason -> options.estimates() == Estimates.LIMIT));
  }
}
