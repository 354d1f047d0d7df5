package dev.headroom.simulation.engine;

import dev.headroom.simulation.nodes.Forecast;
import dev.headroom.simulation.nodes.GpuPool;
import dev.headroom.simulation.nodes.NodeAllocation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Keeps a slow card from holding up the end of a batch, by the rule of safewords/rivet. A job of
 * one GPU would take a time T on the GPU that it is offered. If the other GPUs would finish all
 * waiting jobs within T / 1.05, that GPU stays idle until the next decision.
 *
 * <p>An idle GPU is left out of later forecasts. So the last free GPU of an empty pool has no
 * others to count on and takes the job, and the gate never stalls a queue.
 */
final class TailGate {
  private static final double MARGIN = 1.05;

  private final Engine engine;
  private final Nodes nodes;
  private final GpuPool pool;
  private final double totalSpeed;
  private final List<int[]> idle = new ArrayList<>();

  TailGate(Engine engine, Nodes nodes) {
    this.engine = engine;
    this.nodes = nodes;
    pool = nodes.pool();
    totalSpeed =
        pool.layout().nodes().stream().mapToDouble(node -> node.gpus() * node.speed()).sum();
  }

  /** Offers a job that has room one GPU after another, and says whether one takes it. */
  boolean findsGpuFor(int job) {
    if (engine.need(job) != pool.perGpu()) {
      return true;
    }
    do {
      int[] offered = nodes.offer(job);
      if (!declines(job, offered)) {
        return true;
      }
      pool.take(offered, pool.perGpu());
      engine.setAside(pool.perGpu());
      idle.add(offered);
    } while (engine.hasRoom(engine.jobs.sizeClass[job]));
    return false;
  }

  /** The decision is over. */
  void reopen() {
    for (int[] gpu : idle) {
      pool.release(gpu, pool.perGpu());
      engine.setAside(-pool.perGpu());
    }
    idle.clear();
  }

  private boolean declines(int job, int[] offered) {
    NodeAllocation here = nodes.foresee(job, offered, engine.estimatedRemaining(job));
    if (here.speed() == pool.layout().highestSpeed() && here.load() == 0) {
      return false;
    }
    double deadline = (double) here.length() / MARGIN;
    List<Integer> waiting = waitingIfFew(deadline);
    if (waiting.isEmpty() || here.length() == 0) {
      return false;
    }
    Forecast others = nodes.forecast();
    others.hold(offered, Forecast.NEVER);
    idle.forEach(gpu -> others.hold(gpu, Forecast.NEVER));
    Policy policy = engine.policy();
    waiting.sort(
        Comparator.<Integer>comparingLong(policy::precedence)
            .thenComparingLong(policy::key)
            .thenComparingInt(engine.jobs::number));
    return waiting.stream()
        .allMatch(
            next ->
                (double)
                        others.add(
                            pool.gpusOf(engine.need(next)),
                            engine.estimatedRemaining(next),
                            nodes.model(next))
                    <= deadline);
  }

  /** The waiting jobs; none if they have more work than the whole pool could do in some time. */
  private List<Integer> waitingIfFew(double time) {
    List<Integer> waiting = new ArrayList<>();
    double work = 0;
    for (int job = 0; job < engine.jobs.handles(); job++) {
      if (engine.jobs.isWaiting(job)) {
        waiting.add(job);
        work += (double) engine.estimatedRemaining(job) * pool.gpusOf(engine.need(job));
        if (work > time * totalSpeed) {
          return List.of();
        }
      }
    }
    return waiting;
  }
}
