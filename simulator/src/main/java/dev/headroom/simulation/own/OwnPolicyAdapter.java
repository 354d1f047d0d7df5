package dev.headroom.simulation.own;

import static java.util.Objects.requireNonNull;

import dev.headroom.simulation.api.PoolJob;
import dev.headroom.simulation.api.PoolView;
import dev.headroom.simulation.api.SchedulingPolicy;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.engine.Units;
import dev.headroom.simulation.policy.Settings;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Shows the engine to a user's policy in seconds and GPUs, and stops the policy if it breaks a
 * rule.
 */
final class OwnPolicyAdapter implements Policy {
  /** A policy that keeps asking to be woken, and starts nothing, would otherwise never end. */
  private static final int MOST_IDLE_DECISIONS = 100_000;

  private record Shown(
      int number,
      int handle,
      double submitTime,
      double gpus,
      String user,
      String account,
      double estimate)
      implements PoolJob {}

  private final Engine engine;
  private final Units units;
  private final String name;
  private final OwnLibrariesFirst loader;
  private final PoolView view = new View();

  /** By number, which is arrival order. */
  private final NavigableMap<Integer, Shown> waiting = new TreeMap<>();

  private final NavigableMap<Integer, Shown> running = new TreeMap<>();

  /** In a fork, the jobs as the earlier run showed them, until they are admitted again. */
  private final Map<Integer, Shown> inherited = new HashMap<>();

  private SchedulingPolicy policy;
  private int idleDecisions;

  OwnPolicyAdapter(Engine engine, OwnPolicy declared, SchedulingPolicy policy) {
    this.engine = engine;
    name = declared.name();
    loader = declared.jar().loader();
    this.policy = policy;
    units = engine.source().units();
  }

  @Override
  public void admit(int job) {
    int number = engine.jobs().number(job);
    Owner owner = engine.owner(job);
    Shown shown =
        Objects.requireNonNullElseGet(
            inherited.remove(number),
            () ->
                new Shown(
                    number,
                    job,
                    seconds(engine.jobs().submitTime(job)),
                    gpus(engine.need(job)),
                    owner.user(),
                    owner.account(),
                    seconds(engine.estimatedRemaining(job))));
    (engine.jobs().isRunning(job) ? running : waiting).put(number, shown);
  }

  @Override
  public void release(int job) {
    running.remove(engine.jobs().number(job));
  }

  @Override
  public boolean startsAllThatFit() {
    return false;
  }

  @Override
  public void inherit(Policy earlier) {
    if (earlier instanceof OwnPolicyAdapter adapter) {
      guarded(() -> policy = requireNonNull(adapter.policy.copy(), "copy() gave null"));
      inherited.putAll(adapter.waiting);
      inherited.putAll(adapter.running);
    }
  }

  @Override
  public void decide() {
    guarded(() -> policy.decide(view));
    idleDecisions = running.isEmpty() ? idleDecisions + 1 : 0;
    if (idleDecisions == MOST_IDLE_DECISIONS) {
      throw new PolicyFault(
          name, "left jobs waiting in an empty pool for 100,000 decisions in a row");
    }
  }

  @Override
  public RuntimeException stalled() {
    return new PolicyFault(
        name,
        "left jobs waiting in an empty pool for good: it started none of them, and did not ask to"
            + " be woken");
  }

  private void guarded(Runnable call) {
    try {
      loader.during(
          () -> {
            call.run();
            return this;
          });
    } catch (PolicyFault e) {
      throw e;
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      throw PolicyFault.threw(name, e);
    }
  }

  private double seconds(long ticks) {
    return (double) ticks / units.ticksPerSecond();
  }

  private double gpus(long need) {
    return (double) need / units.needPerGpu();
  }

  private final class View implements PoolView {
    @Override
    public double now() {
      return seconds(engine.now());
    }

    @Override
    public double gpus() {
      return OwnPolicyAdapter.this.gpus(engine.capacity());
    }

    @Override
    public double freeGpus() {
      return OwnPolicyAdapter.this.gpus(engine.free());
    }

    @Override
    public Iterable<PoolJob> waiting() {
      return inOrder(waiting);
    }

    @Override
    public Iterable<PoolJob> running() {
      return inOrder(running);
    }

    @Override
    public double timeRun(PoolJob job) {
      return seconds(
          engine.timeRun(
              among(isIn(running, job) ? running : waiting, job, "asked about a job that has ended")
                  .handle()));
    }

    @Override
    public boolean fits(PoolJob job) {
      return isIn(waiting, job) && engine.fits(((Shown) job).handle());
    }

    @Override
    public void start(PoolJob job) {
      Shown shown = among(waiting, job, "started a job that was not waiting");
      if (!engine.fits(shown.handle())) {
        throw new PolicyFault(
            name,
            engine.need(shown.handle()) > engine.free()
                ? "overcommitted the pool: it started a job of "
                    + job.gpus()
                    + " GPUs with "
                    + freeGpus()
                    + " free"
                : engine.isAtLimit(engine.jobs().sizeClass(shown.handle()))
                    ? "started a job that takes its account over its cap"
                    : "started a job that has no place on the nodes, which fits() would have told"
                        + " it");
      }
      engine.start(shown.handle());
      running.put(shown.number(), waiting.remove(shown.number()));
    }

    @Override
    public void preempt(PoolJob job) {
      if (!policy.preempts()) {
        throw new PolicyFault(name, "preempted a job, though its preempts() says that it does not");
      }
      Shown shown = among(running, job, "preempted a job that was not running");
      engine.preempt(shown.handle());
      waiting.put(shown.number(), running.remove(shown.number()));
    }

    @Override
    public void wakeAt(double time) {
      double ticks = Math.rint(time * units.ticksPerSecond());
      if (!(time >= now() && ticks < (double) Settings.FOREVER)) {
        throw new PolicyFault(
            name, "asked to be woken at " + time + ", when the time was " + now());
      }
      // It is never woken before the time that it asked for.
      engine.wakeAt(
          Math.max(engine.now() + 1, (long) ticks + (seconds((long) ticks) < time ? 1 : 0)));
    }

    private static boolean isIn(Map<Integer, Shown> jobs, PoolJob job) {
      return job instanceof Shown shown && jobs.containsKey(shown.number());
    }

    private Shown among(Map<Integer, Shown> jobs, PoolJob job, String fault) {
      if (!isIn(jobs, job)) {
        throw new PolicyFault(name, fault);
      }
      return (Shown) job;
    }

    /** Each step looks up the job after the last, so the map may change meanwhile. */
    private static Iterable<PoolJob> inOrder(NavigableMap<Integer, Shown> jobs) {
      return () ->
          new Iterator<>() {
            private int last = -1;

            @Override
            public boolean hasNext() {
              return jobs.higherKey(last) != null;
            }

            @Override
            public PoolJob next() {
              Shown next = Optional.ofNullable(jobs.higherEntry(last)).orElseThrow().getValue();
              last = next.number();
              return next;
            }
          };
    }
  }
}
