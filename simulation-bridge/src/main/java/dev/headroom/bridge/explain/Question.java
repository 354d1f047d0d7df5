package dev.headroom.bridge.explain;

import dev.headroom.bridge.replay.AccountCaps;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.Replay;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.site.ReplayedSite;
import dev.headroom.bridge.site.RuleBook;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is to be explained.
 *
 * @param estimates null for the time limits if the pool has some that can be right
 * @param job the job to follow; null for the one that is hit worst
 * @param forcedAtMs when to force that job; null to try the likeliest moments
 * @param fromMs the start of the window that was read, or {@code Long.MIN_VALUE}
 * @param toMs its end, or {@code Long.MAX_VALUE}
 */
public record Question(
    PoolKey pool,
    PolicySpec policy,
    PolicySpec baseline,
    Metric metric,
    long capacityMilliGpus,
    @Nullable Estimates estimates,
    AccountCaps caps,
    long restartCostMillis,
    @Nullable String job,
    @Nullable Long forcedAtMs,
    long fromMs,
    long toMs,
    Hardware hardware,
    @Nullable String forcedNode,
    ReplayedSite site)
    implements Serializable {
  Replay replay(List<ReplayJob> jobs, Estimates known) {
    return replay(jobs, known, restartCostMillis);
  }

  Replay replay(List<ReplayJob> jobs, Estimates known, long restartCost) {
    return new Replay(
        jobs, new Replay.Setup(capacityMilliGpus, hardware, caps, known, restartCost).at(site));
  }

  /** Whether it matters who each job belongs to. */
  boolean goesByOwner() {
    return new RuleBook(site, caps.milliGpus()).mayKeepJobsWaiting()
        || policy.goesByOwner()
        || baseline.goesByOwner();
  }
}
