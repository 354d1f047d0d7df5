package dev.headroom.analysis.limits;

import dev.headroom.analysis.queue.Periods;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.queue.Request;
import dev.headroom.ingest.rules.Limit;
import dev.headroom.ingest.slurm.Hostlist;
import dev.headroom.simulation.quota.Ledger;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** One limit for one holder, such as a QOS's limit on GPUs for one of its users. */
public final class Cap {
  private final Limit limit;
  private final Reason reason;
  private final Periods setAside;
  private final Ledger ledger;
  private final int index;
  private final Set<Runnable> watchers = new LinkedHashSet<>();

  /** A limit on nodes counts each once, however many of the holder's jobs are on it. */
  private final Map<String, Integer> runsOnNode = new HashMap<>();

  private long largestAsk;

  /** What is booked runs down by this much each millisecond. The ledger has it as of a time. */
  private long rate;

  private long asOf;

  /** Takes the periods in which the limit is not in force. */
  Cap(Limit limit, Reason reason, Periods setAside, Ledger ledger) {
    this.limit = limit;
    this.reason = reason;
    this.setAside = setAside;
    this.ledger = ledger;
    index = ledger.add(Ledger.Limit.alone(limit.most()));
  }

  public Reason reason() {
    return reason;
  }

  /** What a job with so many GPUs would add; 0 if the limit is not on anything that it takes. */
  long ask(Request request, long gpus) {
    return units(request, gpus) * (limit.booked() ? request.timeLimit() : 1);
  }

  /** Whether a job that asks for so much can ever be stopped by it. */
  boolean mayStop(long ask) {
    return limit.per() == Limit.Per.JOB ? ask > limit.most() : ask > 0;
  }

  public boolean blocks(long ask, long now) {
    runDown(now);
    // The log can only show a limit on what an owner has running beside the job.
    return ask > ledger.room(index)
        && !setAside.contains(now)
        && !(reason.inferred() && ledger.room(index) == limit.most());
  }

  /**
   * When {@link #blocks} may next change with no start or end; {@code Long.MAX_VALUE} for never.
   */
  public long nextChange(long ask, long now) {
    long edge = setAside.nextEdge(now);
    return rate > 0 && blocks(ask, now)
        ? Math.min(edge, now + Math.max(1, (ask - ledger.room(index) + rate - 1) / rate))
        : edge;
  }

  /** Whether what is running is more than the limit allows. */
  public boolean isPassed(long now) {
    runDown(now);
    return ledger.room(index) < 0;
  }

  /** Whether it is on each job by itself, so that nothing is held under it. */
  public boolean isOnEachJob() {
    return limit.per() == Limit.Per.JOB;
  }

  /** The watcher is told of each start and end that may change whether such a job is blocked. */
  public void watch(Runnable watcher, long ask) {
    watchers.add(watcher);
    largestAsk = Math.max(largestAsk, ask);
  }

  public void unwatch(Runnable watcher) {
    watchers.remove(watcher);
  }

  /** Takes 1 at a run's start, and -1 at its end. */
  void charge(Request request, QueuedJob.Run run, int sign) {
    long now = sign > 0 ? run.start() : run.end();
    long amount = sign * units(request, run.gpus());
    if (isOnEachJob() || amount == 0 || (limit.booked() && request.timeLimit() == 0)) {
      return;
    }
    runDown(now);
    long roomBefore = ledger.room(index);
    if (limit.booked()) {
      rate += amount;
      amount *= run.start() + request.timeLimit() - now;
    } else if (limit.counted() == Limit.Counted.NODES && !run.nodeList().isEmpty()) {
      amount = changeInNodes(run, sign);
    }
    ledger.charge(index, amount);
    if (Math.min(roomBefore, ledger.room(index)) < largestAsk) {
      watchers.forEach(Runnable::run);
    }
  }

  private long changeInNodes(QueuedJob.Run run, int sign) {
    int before = runsOnNode.size();
    for (String node : Hostlist.shares(run.nodeList(), 0).keySet()) {
      runsOnNode.merge(node, sign, (runs, more) -> runs + more == 0 ? null : runs + more);
    }
    return (long) runsOnNode.size() - before;
  }

  private void runDown(long now) {
    if (rate != 0) {
      ledger.charge(index, -rate * (now - asOf));
    }
    asOf = now;
  }

  private long units(Request request, long gpus) {
    return switch (limit.counted()) {
      case JOBS -> 1;
      case GPUS -> isOfItsType(request) ? gpus : 0;
      case CPUS -> request.cpus();
      case MEMORY -> request.memoryMb();
      case NODES -> Math.max(1, request.nodes());
    };
  }

  private boolean isOfItsType(Request request) {
    return limit.gpuType().isEmpty()
        || limit
            .gpuType()
            .equalsIgnoreCase(
                request.gpuType().isEmpty() ? request.askedGpuType() : request.gpuType());
  }
}
