package dev.headroom.analysis.queue;

import dev.headroom.ingest.kueue.KueueQueues;
import dev.headroom.ingest.rules.Preemption;
import dev.headroom.ingest.rules.UsageLimits;
import java.io.Serializable;
import java.util.List;

/**
 * Pools of one trace that share nodes, limits or quota, and so are walked together. A pool that
 * shares nothing is walked alone.
 *
 * @param infersLimits whether no file states the limits, so that they are looked for in the log
 * @param infersOutages the same for downtime
 */
public record LinkedPools(
    List<WalkedPool> pools,
    LogClock clock,
    SiteNodes nodes,
    UsageLimits limits,
    Preemption preemption,
    boolean infersLimits,
    boolean infersOutages,
    KueueQueues queues)
    implements Serializable {

  /** Of a site without Kueue. */
  public LinkedPools(
      List<WalkedPool> pools,
      LogClock clock,
      SiteNodes nodes,
      UsageLimits limits,
      Preemption preemption,
      boolean infersLimits,
      boolean infersOutages) {
    this(pools, clock, nodes, limits, preemption, infersLimits, infersOutages, KueueQueues.NONE);
  }

  /** Whether jobs without GPUs can keep others waiting. */
  public boolean countsJobsWithoutGpus() {
    return nodes.areListed() || !limits.isEmpty();
  }
}
