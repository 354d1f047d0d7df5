package dev.headroom.simulation.engine;

import static java.util.Objects.requireNonNull;

import dev.headroom.simulation.nodes.Forecast;
import dev.headroom.simulation.nodes.FreeGpus;
import dev.headroom.simulation.nodes.GpuPool;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.nodes.NodeAllocation;
import dev.headroom.simulation.nodes.NodeLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Simulates a pool of nodes. The policy still chooses which jobs run, a placement rule chooses
 * their GPUs, and those decide how long a job takes.
 *
 * <p>A waiting job's time left is work at speed 1. For a running job, a policy that preempts sees
 * the work that is left too, so that it compares like with like. Any other policy sees the time
 * until its predicted end, which is what a reservation needs.
 */
public final class NodeEngine extends Engine {
  /** What does not change in a run. Times are in ticks. */
  private record Setup(
      boolean preempts, boolean tracksEstimates, boolean hasFractions, long load, long drain) {}

  private final Setup setup;
  private final GpuPool pool;
  private final @Nullable TailGate gate;

  /**
   * By handle: the present or latest allocation, the estimate at its start, and the time held in
   * earlier ones.
   */
  private @Nullable NodeAllocation[] allocations;

  private long[] estimates;
  private long[] heldBefore;

  /** The running jobs whose work does not fall by one tick in each. */
  private int unsteady;

  /** GPUs that a withdrawn job still holds. */
  private int[] lent = new int[0];

  private long lentNeed;
  private boolean lending;

  private long starts;
  private long warmStarts;
  private long extraNodes;

  /** Takes whether the policy may preempt. */
  public NodeEngine(
      long capacity,
      long restartCost,
      Arrivals arrivals,
      Hardware hardware,
      boolean preempts,
      Function<Engine, Policy> policyFactory,
      Listener listener) {
    super(
        capacity,
        restartCost,
        arrivals,
        arrivals.exactEstimates() && !preempts,
        policyFactory,
        listener,
        new Jobs());
    Bounds.checkPool(capacity, restartCost, arrivals.needs());
    Units units = arrivals.units();
    // In a model whose needs are no whole parts of a real GPU, each unit of need stands for one.
    long perGpu =
        units.needPerGpu() == Math.rint(units.needPerGpu()) ? (long) units.needPerGpu() : 1;
    long gpus = (capacity + perGpu - 1) / perGpu;
    HardwareRules rules = hardware.rules();
    if (gpus > NodeLayout.MOST_GPUS) {
      throw new IllegalArgumentException(
          "Invalid capacity: " + gpus + " (on nodes, at most 10,000,000 GPUs)");
    }
    setup =
        new Setup(
            preempts,
            preempts || !arrivals.exactEstimates(),
            Arrays.stream(arrivals.needs()).anyMatch(need -> need % perGpu != 0),
            Math.round(rules.loadSeconds() * units.ticksPerSecond()),
            Math.round(rules.drainSeconds() * units.ticksPerSecond()));
    pool = new GpuPool(new NodeLayout(hardware.nodesAt((int) gpus)), rules, perGpu);
    gate = rules.tailGate() ? new TailGate(this) : null;
    allocations = new NodeAllocation[0];
    estimates = new long[0];
    heldBefore = new long[0];
    makePolicy();
  }

  private NodeEngine(
      NodeEngine original,
      long capacity,
      Function<Engine, Policy> policyFactory,
      Listener listener) {
    super(original, capacity, policyFactory, listener);
    setup = original.setup;
    pool = original.pool.copy();
    gate = original.gate == null ? null : new TailGate(this);
    allocations = original.allocations.clone();
    estimates = original.estimates.clone();
    heldBefore = original.heldBefore.clone();
    unsteady = original.unsteady;
    if (capacity > original.capacity()) {
      pool.release(original.lent, original.lentNeed);
    } else {
      lent = original.lent;
      lentNeed = original.lentNeed;
    }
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
    return source().model(jobs, job);
  }

  /** Whether a job that fits by count always has a place, so that a policy need only count. */
  public boolean countingIsEnough() {
    return !setup.hasFractions() && !pool.rules().neverSpills();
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
        now(),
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
    int[] gpus = pool.take(need(job), model(job));
    pool.release(gpus, need(job));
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
    for (double speed : need(job) < pool.perGpu() ? List.<Double>of() : layout.distinctSpeeds()) {
      for (boolean warm : new boolean[] {true, false}) {
        free.compactAmong(
                gpu ->
                    layout.speedOf(gpu) == speed
                        && warm == (model != FreeGpus.NONE && free.model(gpu) == model),
                pool.gpusOf(need(job)))
            .filter(gpus -> !pool.rules().neverSpills() || layout.extraNodes(gpus) == 0)
            .ifPresent(choices::add);
      }
    }
    return choices;
  }

  /** The time until a running job ends by its estimate, or 0 if that has passed. */
  public long predictedTimeLeft(int job) {
    return Math.max(0, allocation(job).start() + allocation(job).lengthFor(estimates[job]) - now());
  }

  /** A forecast that starts from the running jobs. */
  public Forecast forecast() {
    Forecast forecast = new Forecast(pool.free(), setup.load(), setup.drain());
    forecast.hold(lent, Forecast.NEVER);
    for (int index = 0; index < running().size(); index++) {
      int job = running().job(index);
      forecast.hold(allocation(job).gpus(), predictedTimeLeft(job));
    }
    return forecast;
  }

  @Override
  public boolean hasRoom(int sizeClass) {
    return super.hasRoom(sizeClass) && pool.hasRoom(classNeed(sizeClass));
  }

  /**
   * This offers the job its GPUs, and each that the tail gate declines stays idle until the next
   * decision.
   */
  @Override
  public boolean fits(int job) {
    return super.fits(job) && (gate == null || gate.findsGpuFor(job));
  }

  @Override
  public void start(int job) {
    requireFit(job, fits(job));
    begin(job, pool.take(need(job), model(job)));
  }

  /**
   * Starts a job on GPUs that the caller has chosen: as many as it needs, in ascending order, that
   * are free or that were offered.
   */
  public void start(int job, int[] gpus) {
    requireFit(job, super.fits(job) && gpus.length == pool.gpusOf(need(job)));
    if (pool.free().isFree(gpus[0])) {
      pool.take(gpus, need(job));
      begin(job, gpus);
    } else {
      begin(job, pool.take(need(job), model(job)));
    }
  }

  /** A running job keeps its GPUs, until a fork has a larger capacity. */
  @Override
  public long withdraw(int job) {
    if (jobs.running[job]) {
      lent = allocation(job).gpus();
      lentNeed = need(job);
    }
    lending = true;
    long left = super.withdraw(job);
    lending = false;
    return left;
  }

  @Override
  public long timeRun(int job) {
    return (jobs.preemptions[job] == 0 ? 0 : heldBefore[job])
        + (jobs.running[job] ? now() - allocation(job).start() : 0);
  }

  @Override
  public boolean remainingTimesAreSteady() {
    return false;
  }

  @Override
  Engine twin(long forkCapacity, Function<Engine, Policy> forkPolicy, Listener forkListener) {
    return new NodeEngine(this, forkCapacity, forkPolicy, forkListener);
  }

  @Override
  void beforeDecision() {
    if (setup.preempts() && unsteady > 0) {
      updateWorkLeft();
    }
  }

  @Override
  void afterDecision() {
    if (gate != null) {
      gate.reopen();
    }
  }

  @Override
  void vacate(int job) {
    super.vacate(job);
    NodeAllocation allocation = allocation(job);
    unsteady -= isSteady(allocation) ? 0 : 1;
    if (!lending) {
      if (allocation.loadedBy(now()) < allocation.load()) {
        pool.setModel(allocation.gpus(), FreeGpus.NONE);
      }
      pool.release(allocation.gpus(), need(job));
    }
  }

  @Override
  void keepWhatIsLeft(int job) {
    NodeAllocation allocation = allocation(job);
    long done = allocation.workDoneBy(now());
    jobs.due[job] = allocation.work() - done;
    jobs.estimatedDue[job] = estimates[job] - done;
    heldBefore[job] =
        (jobs.preemptions[job] == 0 ? 0 : heldBefore[job]) + now() - allocation.start();
  }

  private void requireFit(int job, boolean fits) {
    if (jobs.running[job] || !fits) {
      throw new IllegalStateException("Job " + jobs.number[job] + " cannot start at " + now());
    }
  }

  private void begin(int job, int[] gpus) {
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
    run(job);
  }

  /**
   * Gives each unsteady job the estimated end that it would have if its work fell steadily from now
   * on.
   */
  private void updateWorkLeft() {
    RunningOrder running = running();
    int[] handles = new int[running.size()];
    Arrays.setAll(handles, running::job);
    for (int job : handles) {
      long end =
          isSteady(allocation(job))
              ? jobs.estimatedDue[job]
              : now() + estimates[job] - allocation(job).workDoneBy(now());
      if (end != jobs.estimatedDue[job]) {
        running.removeEstimated(job, jobs.estimatedDue[job], now());
        jobs.estimatedDue[job] = end;
        running.addEstimated(job, end, now());
      }
    }
  }

  private static boolean isSteady(NodeAllocation allocation) {
    return allocation.pace() == 1 && allocation.load() == 0 && allocation.drain() == 0;
  }
}
