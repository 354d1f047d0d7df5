package dev.headroom.simulation.engine;

import static java.util.Objects.requireNonNull;

import dev.headroom.simulation.nodes.Forecast;
import dev.headroom.simulation.nodes.FreeGpus;
import dev.headroom.simulation.nodes.GpuPool;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.NodeAllocation;
import dev.headroom.simulation.nodes.NodeLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of an engine's pool. The policy still chooses which jobs run, a placement rule chooses
 * their GPUs, and those decide how long a job takes.
 *
 * <p>A waiting job's time left is work at speed 1. For a running job, a policy that preempts sees
 * the work that is left too, so that it compares like with like. Any other policy sees the time
 * until its predicted end, which is what a reservation needs.
 */
public final class Nodes {
  private static final int NO_JOB = -1;

  /** What does not change in a run. Times are in ticks. */
  private record Setup(
      boolean preempts, boolean tracksEstimates, boolean hasFractions, long load, long drain) {}

  private final Engine engine;
  private final Jobs jobs;
  private final Setup setup;
  private final GpuPool pool;
  private final @Nullable TailGate gate;

  /**
   * By a job's handle: its present or latest allocation, its estimate at the start of that, and the
   * time for which it held earlier ones.
   */
  private @Nullable NodeAllocation[] allocations = new NodeAllocation[0];

  private long[] estimates = new long[0];
  private long[] heldBefore = new long[0];

  /** The running jobs whose work does not fall by one tick in each. */
  private int unsteady;

  /** A job that is being withdrawn, and the GPUs that it goes on holding. */
  private int lentTo = NO_JOB;

  private int[] lent = new int[0];
  private long lentNeed;

  private long starts;
  private long warmStarts;
  private long extraNodes;

  Nodes(Engine engine, Hardware hardware, boolean preempts) {
    this(engine, emptyPool(engine, hardware), preempts);
  }

  private Nodes(Engine engine, GpuPool pool, boolean preempts) {
    this.engine = engine;
    this.pool = pool;
    jobs = engine.jobs;
    Arrivals source = engine.source();
    setup =
        new Setup(
            preempts,
            preempts || !source.exactEstimates(),
            Arrays.stream(source.needs()).anyMatch(need -> need % pool.perGpu() != 0),
            Math.round(pool.rules().loadSeconds() * source.units().ticksPerSecond()),
            Math.round(pool.rules().drainSeconds() * source.units().ticksPerSecond()));
    gate = pool.rules().tailGate() ? new TailGate(engine, this) : null;
  }

  private static GpuPool emptyPool(Engine engine, Hardware hardware) {
    double needPerGpu = engine.source().units().needPerGpu();
    // In a model whose needs are no whole parts of a real GPU, each unit of need stands for one.
    long perGpu = needPerGpu == Math.rint(needPerGpu) ? (long) needPerGpu : 1;
    long gpus = (engine.capacity() + perGpu - 1) / perGpu;
    if (gpus > NodeLayout.MOST_GPUS) {
      throw new IllegalArgumentException(
          "Invalid capacity: " + gpus + " (on nodes, at most 10,000,000 GPUs)");
    }
    return new GpuPool(new NodeLayout(hardware.nodesAt((int) gpus)), hardware.rules(), perGpu);
  }

  /** Takes whether the fork gets back the GPUs of a withdrawn job. */
  Nodes copyFor(Engine fork, boolean loanEnds) {
    Nodes copy = new Nodes(fork, pool.copy(), setup.preempts());
    copy.allocations = allocations.clone();
    copy.estimates = estimates.clone();
    copy.heldBefore = heldBefore.clone();
    copy.unsteady = unsteady;
    if (loanEnds) {
      copy.pool.release(lent, lentNeed);
    } else {
      copy.lent = lent;
      copy.lentNeed = lentNeed;
    }
    return copy;
  }

  public GpuPool pool() {
    return pool;
  }

  /** The allocation of a job that is running, or whose stop a listener is being told of. */
  public NodeAllocation allocation(int job) {
    return requireNonNull(allocations[job]);
  }

  /** A number for a job's model, or {@link FreeGpus#NONE}. */
  public int model(int job) {
    return engine.source().model(jobs, job);
  }

  /** Whether a job that fits by count always has a place, so that a policy need only count. */
  public boolean countingIsEnough() {
    return !setup.hasFractions() && !pool.rules().neverSpills();
  }

  public boolean hasFractions() {
    return setup.hasFractions();
  }

  public long starts() {
    return starts;
  }

  public long warmStarts() {
    return warmStarts;
  }

  /** The nodes beyond the fewest, over all starts so far. */
  public long extraNodes() {
    return extraNodes;
  }

  /** What it would come to if a waiting job started now on these GPUs and had so much work. */
  public NodeAllocation foresee(int job, int[] gpus, long work) {
    NodeLayout layout = pool.layout();
    double speed = Double.POSITIVE_INFINITY;
    for (int gpu : gpus) {
      speed = Math.min(speed, layout.speedOf(gpu));
    }
    int extra = layout.extraNodes(gpus);
    boolean warm = pool.isWarm(gpus, model(job));
    return new NodeAllocation(
        gpus,
        engine.now(),
        work,
        speed,
        extra,
        (1 + pool.rules().spillCost() * extra) / speed,
        warm,
        warm ? 0 : setup.load(),
        setup.drain());
  }

  /** The GPUs that the placement rule would give a waiting job that has room. */
  public int[] offer(int job) {
    int[] gpus = pool.take(engine.need(job), model(job));
    pool.release(gpus, engine.need(job));
    return gpus;
  }

  /**
   * Other GPUs that a job could have: one choice for each kind of free GPU that holds it alone, by
   * falling speed and warm before cold. None for a fraction of a GPU.
   */
  public List<int[]> choicesByKind(int job) {
    FreeGpus free = pool.free();
    NodeLayout layout = pool.layout();
    int model = model(job);
    List<int[]> choices = new ArrayList<>();
    for (double speed :
        engine.need(job) < pool.perGpu() ? List.<Double>of() : layout.distinctSpeeds()) {
      for (boolean warm : new boolean[] {true, false}) {
        free.compactAmong(
                gpu ->
                    layout.speedOf(gpu) == speed
                        && warm == (model != FreeGpus.NONE && free.model(gpu) == model),
                pool.gpusOf(engine.need(job)))
            .filter(gpus -> !pool.rules().neverSpills() || layout.extraNodes(gpus) == 0)
            .ifPresent(choices::add);
      }
    }
    return choices;
  }

  /** The time until a running job ends by its estimate, or 0 if that has passed. */
  public long predictedTimeLeft(int job) {
    return Math.max(
        0, allocation(job).start() + allocation(job).lengthFor(estimates[job]) - engine.now());
  }

  /** A forecast that starts from the running jobs. */
  public Forecast forecast() {
    Forecast forecast = new Forecast(pool.free(), setup.load(), setup.drain());
    forecast.hold(lent, Forecast.NEVER);
    for (int index = 0; index < engine.running().size(); index++) {
      int job = engine.running().job(index);
      forecast.hold(allocation(job).gpus(), predictedTimeLeft(job));
    }
    return forecast;
  }

  /**
   * Starts a job on GPUs that the caller has chosen: as many as it needs, in ascending order, that
   * are free or that were offered. No tail gate is asked.
   */
  public void start(int job, int[] gpus) {
    int sizeClass = jobs.sizeClass[job];
    if (jobs.running[job]
        || engine.need(job) > engine.free()
        || engine.isAtLimit(sizeClass)
        || gpus.length != pool.gpusOf(engine.need(job))) {
      throw new IllegalStateException("Job " + jobs.number[job] + " cannot start on these GPUs");
    }
    if (pool.free().isFree(gpus[0])) {
      pool.take(gpus, engine.need(job));
      allocate(job, gpus);
    } else {
      place(job);
    }
    engine.run(job);
  }

  /** Gives a job that has room the GPUs that the placement rule picks. */
  void place(int job) {
    allocate(job, pool.take(engine.need(job), model(job)));
  }

  boolean passesGate(int job) {
    return gate == null || gate.findsGpuFor(job);
  }

  void reopenGate() {
    if (gate != null) {
      gate.reopen();
    }
  }

  /** The job will keep its GPUs when it is released. */
  void lend(int job) {
    lentTo = job;
    lent = allocation(job).gpus();
    lentNeed = engine.need(job);
  }

  long timeRun(int job) {
    return (jobs.preemptions[job] == 0 ? 0 : heldBefore[job])
        + (jobs.running[job] ? engine.now() - allocation(job).start() : 0);
  }

  void release(int job) {
    NodeAllocation allocation = allocation(job);
    unsteady -= isSteady(allocation) ? 0 : 1;
    if (job != lentTo) {
      if (allocation.loadedBy(engine.now()) < allocation.load()) {
        pool.setModel(allocation.gpus(), FreeGpus.NONE);
      }
      pool.release(allocation.gpus(), engine.need(job));
    }
  }

  /** Turns the end of a job that has been preempted into the work that it has left. */
  void keepWorkLeft(int job) {
    NodeAllocation allocation = allocation(job);
    long done = allocation.workDoneBy(engine.now());
    jobs.due[job] = allocation.work() - done;
    jobs.estimatedDue[job] = estimates[job] - done;
    heldBefore[job] = timeRun(job) + engine.now() - allocation.start();
  }

  /**
   * For a policy that preempts, gives each unsteady job the estimated end that it would have if its
   * work fell steadily from now on.
   */
  void updateWorkLeft() {
    if (!setup.preempts() || unsteady == 0) {
      return;
    }
    long now = engine.now();
    RunningOrder running = engine.running();
    int[] handles = new int[running.size()];
    Arrays.setAll(handles, running::job);
    for (int job : handles) {
      long end =
          isSteady(allocation(job))
              ? jobs.estimatedDue[job]
              : now + estimates[job] - allocation(job).workDoneBy(now);
      if (end != jobs.estimatedDue[job]) {
        running.removeEstimated(job, jobs.estimatedDue[job], now);
        jobs.estimatedDue[job] = end;
        running.addEstimated(job, end, now);
      }
    }
  }

  /** Turns a job's work into the time for which it will hold these GPUs. */
  private void allocate(int job, int[] gpus) {
    if (job >= allocations.length) {
      allocations = Arrays.copyOf(allocations, jobs.handles());
      estimates = Arrays.copyOf(estimates, allocations.length);
      heldBefore = Arrays.copyOf(heldBefore, allocations.length);
    }
    NodeAllocation allocation = foresee(job, gpus, jobs.due[job]);
    allocations[job] = allocation;
    estimates[job] = (setup.tracksEstimates() ? jobs.estimatedDue : jobs.due)[job];
    pool.setModel(gpus, model(job));
    unsteady += isSteady(allocation) ? 0 : 1;
    starts++;
    warmStarts += allocation.warm() ? 1 : 0;
    extraNodes += allocation.extraNodes();
    jobs.due[job] = allocation.length();
    if (setup.tracksEstimates() && !setup.preempts()) {
      jobs.estimatedDue[job] = allocation.lengthFor(estimates[job]);
    }
  }

  private static boolean isSteady(NodeAllocation allocation) {
    return allocation.pace() == 1 && allocation.load() == 0 && allocation.drain() == 0;
  }
}
