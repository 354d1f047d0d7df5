package dev.headroom.bridge.explain;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.AccountCaps;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.PoolHardware;
import dev.headroom.bridge.replay.ReplayOptions;
import dev.headroom.bridge.site.ReplayedSite;
import dev.headroom.bridge.site.SiteModel;
import dev.headroom.data.user.UserError;
import dev.headroom.ingest.assemble.AssembleOptions;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.TraceRow;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.PolicyType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that decides an explanation, besides the jobs.
 *
 * @param pool POOL or TRACE/POOL; null where there is only one
 * @param job the job to follow; null for the one that is hit worst
 * @param forcedAtMs when to force that job; null to try the likeliest moments
 * @param estimates null for the time limits if the pool has some that can be right
 * @param minJobs other pools with fewer jobs are left out of the replay
 * @param forcedNode where to force that job; null to leave that to the placement rule
 */
public record ExplainOptions(
    @Nullable String pool,
    PolicySpec policy,
    PolicySpec baseline,
    Metric metric,
    @Nullable String job,
    @Nullable Long forcedAtMs,
    double capacityScale,
    @Nullable Estimates estimates,
    long restartCostMillis,
    long minJobs,
    boolean scheduleCsv,
    AccountCaps caps,
    HardwareRules hardware,
    @Nullable String forcedNode,
    Holds holds) {
  /** An older manifest has no caps, no rules of hardware and no holds. */
  public ExplainOptions {
    caps = Objects.requireNonNullElse(caps, AccountCaps.NONE);
    hardware = Objects.requireNonNullElse(hardware, HardwareRules.USUAL);
    holds = Objects.requireNonNullElse(holds, Holds.KEEP);
  }

  /** The replay that the explanation rests on. It takes in the pool however small that is. */
  public ReplayOptions replay(PoolRow explained) {
    return new ReplayOptions(
        List.of(policy, baseline),
        List.of(capacityScale),
        estimates,
        holds,
        restartCostMillis,
        Math.min(minJobs, explained.jobs()),
        scheduleCsv,
        caps,
        hardware,
        false);
  }

  /**
   * Whether a replay with these options has both policies, and treats each job as the explanation
   * does.
   */
  public boolean agreesWith(ReplayOptions replay) {
    return replay.estimates() == estimates
        && replay.holds() == holds
        && replay.caps().equals(caps)
        && replay.hardware().equals(hardware)
        && replay.policies().containsAll(List.of(policy, baseline))
        && replay.restartCostMillis() == restartCostMillis
        && (replay.scheduleCsv() || !scheduleCsv);
  }

  public Question question(
      PoolKey key,
      TraceRow trace,
      long capacityMilliGpus,
      AssembleOptions window,
      PoolHardware nodes,
      SiteModel model) {
    List<String> pools = List.of(key.pool());
    boolean isOnSite =
        Stream.of(policy, baseline).anyMatch(one -> model.links(key.pool(), one, hardware));
    if (isOnSite && model.queues().hasAny()) {
      throw new UserError(
          "An explanation replays one pool alone, which is not what kueue does with a site's"
              + " queues. 'waits' says why their jobs waited, and 'plan --set' what a change would"
              + " do.");
    }
    ReplayedSite site =
        isOnSite
            ? ReplayedSite.onNodes(
                model,
                pools,
                Map.of(key.pool(), capacityMilliGpus / JobRow.MILLI),
                holds == Holds.KEEP)
            : ReplayedSite.apart(
                model,
                pools,
                holds == Holds.KEEP,
                baseline.has(PolicyType.Trait.RUNS_A_SITE) ? baseline : policy);
    return new Question(
        key,
        policy,
        baseline,
        metric,
        capacityMilliGpus,
        estimates,
        caps.under(holds),
        restartCostMillis,
        job,
        forcedAtMs == null ? null : trace.clockMs(forcedAtMs),
        window.from(),
        window.to(),
        isOnSite ? site.hardware(hardware) : nodes.of(key, hardware),
        forcedNode,
        site.fixed());
  }
}
