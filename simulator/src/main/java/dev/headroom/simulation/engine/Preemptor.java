package dev.headroom.simulation.engine;

import static java.util.Objects.requireNonNull;

import dev.headroom.simulation.nodes.FreeGpus;
import dev.headroom.simulation.nodes.GpuPool;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Works out who runs under a policy that preempts, without changing the engine. The policy offers
 * it jobs in order, best first, and each runs if it still fits. A waiting job takes victims from
 * the end of the order until it fits. A victim is spared if, at its own turn, it still has its
 * place.
 *
 * <p>A job fits by count and within its limit. Nodes count too where jobs never spill.
 */
public final class Preemptor {
  private final Engine engine;
  private final int[] running;
  private final @Nullable Holdings holdings;
  private final @Nullable Nodes nodes;
  private final @Nullable GpuPool pool;

  /** The running jobs before this index have had their turn. */
  private int decided;

  /** Those from this index on are victims. */
  private int firstVictim;

  private long free;

  /** What the running jobs between those two hold. */
  private long takeable;

  /** Takes all running jobs, in the policy's order. */
  public Preemptor(Engine engine, int[] running) {
    this.engine = engine;
    this.running = running;
    firstVictim = running.length;
    free = engine.free();
    takeable = engine.capacity() - free;
    holdings = engine.holdings == null ? null : new Holdings(engine.holdings);
    nodes = strictNodes(engine).orElse(null);
    pool = nodes == null ? null : nodes.pool().copy();
  }

  /** Whether a job that fits by count may be kept out by a limit, or by the jobs on its nodes. */
  public static boolean needsMoreThanCounting(Engine engine) {
    return engine.holdings != null || strictNodes(engine).isPresent();
  }

  private static Optional<Nodes> strictNodes(Engine engine) {
    return engine.nodes().filter(nodes -> nodes.pool().rules().neverSpills());
  }

  /**
   * Takes victims that together let a job fit, in the order in which they were taken. From the last
   * but one backwards, drops each that a test finds needless beside those that remain.
   */
  public static <T> void spare(List<T> victims, Predicate<T> isNeedless) {
    for (int index = victims.size() - 2; index >= 0; index--) {
      T victim = victims.remove(index);
      if (!isNeedless.test(victim)) {
        victims.add(index, victim);
      }
    }
  }

  /** Whether a job runs after this decision. The running ones must come in their order. */
  public boolean runs(int job) {
    return engine.jobs.running[job] ? keeps(job) : admits(job);
  }

  private boolean keeps(int job) {
    if (decided++ < firstVictim) {
      takeable -= engine.need(job);
      return true;
    }
    firstVictim = decided;
    boolean spared =
        fitsByCount(job) && (pool == null || pool.canTake(gpusOf(job), engine.need(job)));
    if (spared) {
      putBack(job);
    }
    return spared;
  }

  private boolean admits(int job) {
    long need = engine.need(job);
    if (need > free + takeable) {
      return false;
    }
    int victimsBefore = firstVictim;
    while (!fits(job) && firstVictim > decided) {
      takeOut(running[--firstVictim]);
    }
    if (fits(job)) {
      hold(job, 1);
      if (pool != null) {
        pool.take(need, FreeGpus.NONE);
      }
      return true;
    }
    for (; firstVictim < victimsBefore; firstVictim++) {
      putBack(running[firstVictim]);
      takeable += engine.need(running[firstVictim]);
    }
    return false;
  }

  private boolean fits(int job) {
    return fitsByCount(job) && (pool == null || pool.hasRoom(engine.need(job)));
  }

  private boolean fitsByCount(int job) {
    return engine.need(job) <= free
        && (holdings == null || !holdings.isAtLimit(engine.jobs.sizeClass[job]));
  }

  private void takeOut(int job) {
    hold(job, -1);
    takeable -= engine.need(job);
    if (pool != null) {
      pool.release(gpusOf(job), engine.need(job));
    }
  }

  private void putBack(int job) {
    hold(job, 1);
    if (pool != null) {
      pool.take(gpusOf(job), engine.need(job));
    }
  }

  /** With a sign of -1, gives back. */
  private void hold(int job, int sign) {
    free -= sign * engine.need(job);
    if (holdings != null) {
      holdings.charge(job, sign);
    }
  }

  private int[] gpusOf(int job) {
    return requireNonNull(nodes).allocation(job).gpus();
  }
}
