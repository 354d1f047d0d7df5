package dev.headroom.bridge.explain;

import dev.headroom.bridge.replay.Replay;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Forks;
import dev.headroom.simulation.engine.Nodes;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.engine.Preemptor;
import dev.headroom.simulation.nodes.GpuPool;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Schedule;
import java.util.ArrayList;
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

  private final Replay replay;
  private final PolicySpec kind;
  private final List<Schedule.Run> runs = new ArrayList<>();
  private final Schedule schedule;

  /** The number of the node that the job must run on, or {@link #ANYWHERE}. */
  private final int node;

  private int nextJob;

  private ForcedRun(Replay replay, PolicySpec kind, int node) {
    this.replay = replay;
    this.kind = kind;
    this.node = node;
    schedule = new Schedule(replay.jobs().size(), runs::add);
  }

  /**
   * A time before the job's submission means from its submission. One after its end changes
   * nothing.
   *
   * @param node the name of the node to run it on; null for any
   */
  static FullSchedule of(
      Replay replay, PolicySpec kind, int number, long time, @Nullable String node) {
    List<Node> nodes = replay.nodes(kind);
    ForcedRun run =
        new ForcedRun(
            replay,
            kind,
            node == null ? ANYWHERE : nodeThatHolds(nodes, node, replay.jobs().milliGpus(number)));
    Engine engine = replay.engine(kind, kind::create, run.schedule);
    run.advance(engine, Math.max(time, replay.jobs().submit(number)));
    Engine forced =
        Arrays.stream(engine.jobs().inArrivalOrder())
            .filter(job -> engine.jobs().number(job) == number)
            .mapToObj(job -> kind.preempts() ? run.evictFor(engine, job) : run.holdFor(engine, job))
            .findFirst()
            .orElse(engine);
    replay.finish(forced, run.nextJob);
    return new FullSchedule(replay, nodes, run.schedule, run.runs);
  }

  private void advance(Engine engine, long time) {
    while (nextJob < replay.jobs().size() && replay.jobs().submit(nextJob) <= time) {
      replay.submit(engine, nextJob++);
    }
    engine.advanceTo(time);
  }

  /** Takes the job and its GPUs out of the policy's hands until it has ended. */
  private Engine evictFor(Engine engine, int job) {
    if (engine.jobs().isRunning(job) && node != ANYWHERE && !isOnNode(engine, job)) {
      engine.preempt(job);
    }
    int[] running =
        Arrays.stream(engine.jobs().inArrivalOrder())
            .filter(other -> other != job && engine.jobs().isRunning(other))
            .boxed()
            .sorted(
                Comparator.<Integer>comparingLong(engine.policy()::precedence)
                    .thenComparingLong(other -> kind.order().key(engine, other)))
            .mapToInt(other -> other)
            .toArray();
    if (!engine.jobs().isRunning(job)) {
      Preemptor preemptor = new Preemptor(engine, running);
      preemptor.runs(job);
      Arrays.stream(Arrays.stream(running).filter(other -> !preemptor.runs(other)).toArray())
          .forEach(engine::preempt);
    }
    // The job may need one node, or a part of one GPU, that those victims did not free.
    for (int index = running.length - 1;
        !engine.jobs().isRunning(job) && !tryToStart(engine, job);
        index--) {
      if (engine.jobs().isRunning(running[index])
          && (node == ANYWHERE || isOnNode(engine, running[index]))) {
        engine.preempt(running[index]);
      }
    }
    long end = engine.endTime(job);
    long rest = replay.capacity() - engine.need(job);
    schedule.willFinish(engine, job);
    Forks.withdraw(engine, job);
    Engine beside = Forks.copy(engine, rest, kind::create, schedule);
    advance(beside, end);
    return Forks.copy(beside, replay.capacity(), kind::create, schedule);
  }

  /**
   * Starts a waiting job if it has room, on the forced node if there is one. No tail gate is asked.
   */
  private boolean tryToStart(Engine engine, int job) {
    int sizeClass = engine.jobs().sizeClass(job);
    if (!engine.hasRoom(sizeClass) || engine.isAtLimit(sizeClass)) {
      return false;
    }
    Nodes nodes = engine.nodes().orElse(null);
    if (nodes == null) {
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
    Nodes nodes = engine.nodes().orElseThrow();
    return Arrays.stream(nodes.allocation(job).gpus())
        .anyMatch(gpu -> nodes.pool().layout().nodeOf(gpu) == node);
  }

  private static int nodeThatHolds(List<Node> nodes, String name, long milliGpus) {
    List<String> names = nodes.stream().map(Node::name).toList();
    if (!names.contains(name) || nodes.get(names.indexOf(name)).gpus() * JobRow.MILLI < milliGpus) {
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
        : Forks.copy(engine, replay.capacity(), fork -> new Holding(fork, job), schedule);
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
