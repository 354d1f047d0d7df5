package dev.headroom.analysis.evidence;

import dev.headroom.analysis.limits.Caps;
import dev.headroom.analysis.queue.LinkedPools;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Sweep;
import dev.headroom.analysis.queue.WalkedPool;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Hands each event of a log to the checks and inferences that need it. */
final class EvidencePass implements Sweep.Listener<EvidencePass.Visit> {
  /** A job, with the inferences of its pool where that has any. */
  record Visit(
      QueuedJob job,
      Caps.Claim claim,
      LimitInference.@Nullable Watched watched,
      @Nullable OutageInference outages) {}

  private final LinkedPools linked;
  private final Caps caps;
  private final PassedLimits passed = new PassedLimits();
  private final NodeEvidence nodes;

  /** By the pool's place among the linked ones. */
  private final SortedMap<Integer, LimitInference> limits = new TreeMap<>();

  private final SortedMap<Integer, OutageInference> outages = new TreeMap<>();

  EvidencePass(LinkedPools linked) {
    this.linked = linked;
    caps = new Caps(linked, Map.of(), List.of());
    nodes = new NodeEvidence(linked.nodes());
    for (int index = 0; index < linked.pools().size(); index++) {
      WalkedPool pool = linked.pools().get(index);
      // What is free for a preemptible job depends on other pools, which these rules do not see.
      if (pool.reported() && !pool.preemptible() && linked.infersLimits()) {
        limits.put(index, new LimitInference(pool));
      }
      if (pool.reported() && !pool.preemptible() && linked.infersOutages()) {
        outages.put(index, new OutageInference(pool));
      }
    }
  }

  Evidence evidence() {
    String trace = linked.pools().get(0).key().trace();
    return new Evidence(
        passed.periods(),
        nodes.corrected(),
        limits.values().stream().flatMap(pool -> pool.rows().stream()).toList(),
        outages.values().stream().flatMap(pool -> pool.rows().stream()).toList(),
        nodes.downtime(trace),
        nodes.uncounted(trace));
  }

  @Override
  public Visit arrive(QueuedJob job, long number) {
    LimitInference ofLimits = limits.get(job.pool());
    OutageInference ofOutages = outages.get(job.pool());
    if (ofOutages != null) {
      ofOutages.changeWaiting(job, 1);
    }
    return new Visit(job, caps.of(job), ofLimits == null ? null : ofLimits.arrive(job), ofOutages);
  }

  @Override
  public void endWait(Visit visit) {
    if (visit.outages != null) {
      visit.outages.changeWaiting(visit.job, -1);
    }
  }

  @Override
  public void start(Visit visit, int run) {
    change(visit, run, 1);
    passed.afterStart(visit.claim, visit.job, visit.job.runs().get(run).start());
  }

  @Override
  public void end(Visit visit, int run) {
    change(visit, run, -1);
    passed.afterEnd(visit.claim, visit.job.runs().get(run).end());
  }

  @Override
  public void elapse(long from, long to) {
    for (LimitInference pool : limits.values()) {
      pool.elapse(from, to);
    }
    for (OutageInference pool : outages.values()) {
      pool.elapse(from, to);
    }
  }

  private void change(Visit visit, int run, int sign) {
    QueuedJob job = visit.job;
    visit.claim.charge(job, run, sign);
    if (linked.nodes().hold(job)) {
      boolean isPreemptible =
          job.pool() != QueuedJob.NO_POOL && linked.pools().get(job.pool()).preemptible();
      nodes.change(job.request(), job.runs().get(run), sign, isPreemptible);
    }
    if (visit.watched != null) {
      visit.watched.change(run, sign);
    }
    if (visit.outages != null) {
      visit.outages.changeRunning(job, job.runs().get(run), sign);
    }
  }
}
