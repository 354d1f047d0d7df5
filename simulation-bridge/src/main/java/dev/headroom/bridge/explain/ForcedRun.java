package dev.headroom.bridge.explain;

import dev.headroom.bridge.replay.ReplayPool;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.NodeEngine;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.nodes.GpuPool;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.RecordedJobs;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A replay with one decision forced. From a time on, one job goes first: a preemptive policy evicts
 * for it, and any other starts nothing until it fits. It then runs to its end. All else is left to
 * the policy.
 */
final class ForcedRun {
  private static final int ANYWHERE = -1;

  private final ReplayPool pool;
  private final RecordedJobs jobs;
  private final PolicySpec kind;
  private final EventRecord record;

  /** The number of the node that the job must run on, or {@link #ANYWHERE}. */
  private int node = ANYWHERE;

  private ForcedRun(ReplayPool pool, PolicySpec kind) {
    this.pool = pool;
    this.kind = kind;
    jobs = pool.recorded();
    record = new EventRecord(pool);
  }

  /**
   * A time before the job's submission means from its submission. One after its end changes
   * nothing.
   */
  static EventRecord of(ReplayPool pool, PolicySpec kind, long restartCost, int number, long time) {
    return of(pool, kind, restartCost, number, time, null);
  }

  /** The same on a node of this name, unless that is null. */
  static EventRecord of(
      ReplayPool pool,
      PolicySpec kind,
      long restartCost,
      int number,
      long time,
      @Nullable String node) {
    ForcedRun run = new ForcedRun(pool, kind);
    Engine engine = pool.engine(kind, restartCost, kind::create, run.record);
    if (node != null) {
      run.node = nodeThatHolds(engine, node, run.jobs.need(number));
    }
    run.advance(engine, Math.max(time, run.jobs.submitTime(number)));
    Engine forced =
        Arrays.stream(engine.jobs().inArrivalOrder())
            .filter(job -> engine.jobs().number(job) == number)
            .mapToObj(job -> kind.preempts() ? run.evictFor(engine, job) : run.holdFor(engine, job))
            .findFirst()
            .orElse(engine);
    forced.admit(run.jobs, run.jobs.size());
    forced.drain(Long.MAX_VALUE);
    return run.record;
  }

  private void advance(Engine engine, long time) {
    engine.admit(jobs, jobs.submittedBy(time));
    engine.advanceTo(time);
  }

  /** Takes the job and its GPUs out of the policy's hands until it has ended. */
  private Engine evictFor(Engine engine, int job) {
    if (engine.jobs().isRunning(job) && node != ANYWHERE && !isOnNode(engine, job)) {
      engine.preempt(job);
    }
    long rest = pool.capacity() - engine.need(job);
    List<Integer> running =
        Arrays.stream(engine.jobs().inArrivalOrder())
            .filter(other -> other != job && engine.jobs().isRunning(other))
            .boxed()
            .sorted(
                Comparator.<Integer>comparingLong(engine::precedence)
                    .thenComparingLong(other -> kind.order().key(engine, other)))
            .toList();
    long room = rest;
    for (int other : running) {
      if (engine.need(other) <= room) {
        room -= engine.need(other);
      } else {
        engine.preempt(other);
      }
    }
    // On nodes, room by count may not be enough.
    for (int index = running.size() - 1;
        !engine.jobs().isRunning(job) && !tryToStart(engine, job);
        index--) {
      int other = running.get(index);
      if (engine.jobs().isRunning(other) && (node == ANYWHERE || isOnNode(engine, other))) {
        engine.preempt(other);
      }
    }
    long end = engine.endTime(job);
    record.stopAt(engine, job, end);
    engine.withdraw(job);
    Engine beside = engine.fork(rest, kind::create, record);
    advance(beside, end);
    return beside.fork(pool.capacity(), kind::create, record);
  }

  /**
   * Starts a waiting job if it has room, on the forced node if there is one. No tail gate is asked.
   */
  private boolean tryToStart(Engine engine, int job) {
    int sizeClass = engine.jobs().sizeClass(job);
    if (!engine.hasRoom(sizeClass) || engine.isCapped(sizeClass)) {
      return false;
    }
    if (!(engine instanceof NodeEngine nodes)) {
      engine.start(job);
    } else if (node == ANYWHERE) {
      nodes.start(job, nodes.offer(job));
    } else {
      GpuPool gpus = nodes.pool();
      gpus.free()
          .compactAmong(gpu -> gpus.layout().nodeOf(gpu) == node, gpus.gpusOf(engine.need(job)))
          .ifPresent(chosen -> nodes.start(job, chosen));
    }
    return engine.jobs().isRunning(job);
  }

  private boolean isOnNode(Engine engine, int job) {
    NodeEngine nodes = (NodeEngine) engine;
    return Arrays.stream(nodes.allocation(job).gpus())
        .anyMatch(gpu -> nodes.pool().layout().nodeOf(gpu) == node);
  }

  private static int nodeThatHolds(Engine engine, String name, long need) {
    List<Node> nodes =
        engine instanceof NodeEngine onNodes ? onNodes.pool().layout().nodes() : List.of();
    List<String> names = nodes.stream().map(Node::name).toList();
    if (!names.contains(name)
        || nodes.get(names.indexOf(name)).gpus() < ((NodeEngine) engine).pool().gpusOf(need)) {
      throw UserError.invalid(
          "node in --force",
          Words.quote(name),
          "a node of the pool that is large enough for the job; the nodes are "
              + Words.some(names, 10));
    }
    return names.indexOf(name);
  }

  private Engine holdFor(Engine engine, int job) {
    return engine.jobs().isRunning(job)
        ? engine
        : engine.fork(pool.capacity(), fork -> new Holding(fork, job), record);
  }

  /** Starts nothing until one job fits, and then hands over to the real policy. */
  private final class Holding implements Policy {
    private final Engine engine;
    private final int first;

    /** Until the handover it only listens, so that its history stays whole. */
    private Policy real;

    private boolean handedOver;

    Holding(Engine engine, int first) {
      this.engine = engine;
      this.first = first;
      real = kind.create(engine);
    }

    @Override
    public void admit(int job) {
      real.admit(job);
    }

    @Override
    public void release(int job) {
      real.release(job);
    }

    @Override
    public boolean startsAllThatFit() {
      return real.startsAllThatFit();
    }

    @Override
    public void inherit(Policy earlier) {
      real.inherit(earlier);
    }

    @Override
    public long precedence(int job) {
      return real.precedence(job);
    }

    @Override
    public long key(int job) {
      return real.key(job);
    }

    @Override
    public RuntimeException stalled() {
      return real.stalled();
    }

    @Override
    public void decide() {
      if (!handedOver && tryToStart(engine, first)) {
        handedOver = true;
        // The listener still has that job in its queue.
        Policy listener = real;
        real = kind.create(engine);
        real.inherit(listener);
        Arrays.stream(engine.jobs().inArrivalOrder()).forEach(real::admit);
      }
      if (handedOver) {
        real.decide();
      }
    }
  }
}
