package dev.headroom.bridge.replay;

import dev.headroom.bridge.site.ReplayedSite;
import dev.headroom.bridge.site.RuleBook;
import dev.headroom.data.table.Millis;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Listener;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.engine.Units;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.nodes.NodeAllocation;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.RecordedJobs;
import dev.headroom.simulation.workload.Schedule;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import org.apache.commons.math3.util.ArithmeticUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs a log's jobs through the engine. Every command that replays jobs does it through this class.
 * A job is known by its index in {@link #jobs}, and a tick is a millisecond.
 */
public final class Replay {
  static final double TICKS_A_SECOND = 1_000;

  /** Engine units: one millisecond a tick, one GPU a unit. A time without a unit counts seconds. */
  public static final Units UNITS = new Units(TICKS_A_SECOND, TICKS_A_SECOND, 1);

  /**
   * All that decides a replay, besides the jobs and the policy.
   *
   * @param stretch the factor on all run times and estimates
   * @param maxTimeMillis a longer job runs in pieces, each submitted when the one before ends
   * @param repeat other than 0, the seed by which each job's length is moved a little
   */
  public record Setup(
      long capacityMilliGpus,
      Hardware hardware,
      AccountCaps caps,
      Estimates estimates,
      long restartCostMillis,
      double stretch,
      long maxTimeMillis,
      ReplayedSite site,
      long repeat) {
    /** Every job runs whole, for as long as the log says. */
    public Setup(
        long capacityMilliGpus,
        Hardware hardware,
        AccountCaps caps,
        Estimates estimates,
        long restartCostMillis) {
      this(
          capacityMilliGpus,
          hardware,
          caps,
          estimates,
          restartCostMillis,
          1,
          Long.MAX_VALUE,
          ReplayedSite.NONE,
          0);
    }

    public Setup at(ReplayedSite other) {
      return new Setup(
          capacityMilliGpus,
          hardware,
          caps,
          estimates,
          restartCostMillis,
          stretch,
          maxTimeMillis,
          other,
          repeat);
    }
  }

  private final JobTable jobs;
  private final Setup setup;
  private final long unit;
  private final EngineJobs rows;
  private final RecordedJobs arrivals;
  private final Dependencies dependencies;

  /**
   * Takes jobs in arrival order, and leaves out those that are larger than the capacity or their
   * cap.
   */
  public Replay(List<ReplayJob> given, Setup setup) {
    this.setup = setup;
    JobTable all = JobTable.of(given);
    ReplayedSite site = setup.site();
    Map<String, Long> ofPool = site.reach();
    jobs =
        all.select(
            job ->
                all.milliGpus(job)
                        <= (site.isTogether()
                            ? ofPool.getOrDefault(site.poolOf(all.request(job)), 0L)
                            : setup.capacityMilliGpus())
                    && setup.caps().allow(all.owner(job), all.milliGpus(job)));
    unit = commonDivisor(ArithmeticUtils.gcd(setup.capacityMilliGpus(), JobRow.MILLI));
    rows = new EngineJobs(jobs, setup, unit);
    arrivals = new RecordedJobs(rows);
    dependencies = dependencies(jobs, site);
  }

  /** Whether any limit, downtime or dependency of a setup bears on some jobs. */
  public static boolean holdsMatter(JobTable jobs, Setup setup) {
    return new RuleBook(setup.site(), setup.caps().milliGpus()).mayKeepJobsWaiting()
        || !dependencies(jobs, setup.site()).isEmpty();
  }

  public static boolean hasDependencies(JobTable jobs) {
    return !Dependencies.of(jobs).isEmpty();
  }

  private static Dependencies dependencies(JobTable jobs, ReplayedSite site) {
    return site.keepsHolds() && !site.isFixed() ? Dependencies.of(jobs) : Dependencies.NONE;
  }

  /** Whether a job is of a pool. Where the pools are not together, all are of the same. */
  public boolean isIn(int job, String pool) {
    return !setup.site().isTogether() || setup.site().poolOf(jobs.request(job)).equals(pool);
  }

  public JobTable jobs() {
    return jobs;
  }

  public Setup setup() {
    return setup;
  }

  /**
   * The thousandths of a GPU in the engine's unit of need: a whole GPU, or an exact part of one.
   */
  public long unit() {
    return unit;
  }

  /** In the engine's unit. */
  public long capacity() {
    return setup.capacityMilliGpus() / unit;
  }

  /** None if the pool's GPUs are interchangeable under this policy. */
  public List<Node> nodes(PolicySpec policy) {
    return runsOnNodes(policy)
        ? setup.hardware().nodesAt((int) ((setup.capacityMilliGpus() - 1) / JobRow.MILLI + 1))
        : List.of();
  }

  public boolean runsOnNodes(PolicySpec policy) {
    return policy.runsOnNodes(setup.hardware());
  }

  /** Whether a filling policy loses its guarantee here. Only the sizes' proportions count. */
  boolean mayLeaveGaps(PolicySpec policy) {
    long common = commonDivisor(setup.capacityMilliGpus()) / unit;
    return policy.mayLeaveGaps(
        capacity() / common, Arrays.stream(arrivals.needs()).map(need -> need / common).toArray());
  }

  /** Runs every job to its end. */
  public Schedule run(PolicySpec policy) {
    return run(policy, null);
  }

  /** The same, handing on each run of a job as it ends. */
  public Schedule run(PolicySpec policy, @Nullable Consumer<Schedule.Run> runs) {
    Schedule schedule = new Schedule(rows.size(), runs);
    finish(engine(policy, policy::create, schedule), 0);
    return schedule;
  }

  /** An empty pool. Takes what makes the policy, which may put something around it. */
  public Engine engine(PolicySpec policy, Function<Engine, Policy> factory, Listener listener) {
    return policy.engine(
        capacity(),
        setup.restartCostMillis(),
        arrivals,
        setup.hardware(),
        factory,
        withSequels(listener));
  }

  /** A copy of an engine, which goes on apart from it. */
  public Engine fork(Engine engine, Listener listener) {
    return engine.fork(
        engine.listener() instanceof Sequels sequels ? sequels.copyFor(listener) : listener);
  }

  /** Runs an engine up to a job's submit time, and submits the job, unless it waits for another. */
  public void submit(Engine engine, int job) {
    if (!dependencies.isDependent(job)) {
      engine.advanceTo(jobs.submit(job));
      arrivals.submit(job, engine);
    }
  }

  /** Submits the jobs from an index on, and runs until all have ended. */
  public void finish(Engine engine, int nextJob) {
    for (int job = nextJob; job < jobs.size(); job++) {
      submit(engine, job);
    }
    engine.drain(Long.MAX_VALUE);
  }

  /** The engine's tag of the piece with which a job ends: its own index, unless it is cut. */
  public int lastPiece(int job) {
    return rows.lastRow(job);
  }

  /** How long a job's first piece takes at speed 1. */
  public long work(int job) {
    return rows.duration(job);
  }

  /** A job's response less its length, had it ended then. */
  public long delay(int job, long end) {
    return end - jobs.submit(job) - rows.sum(job, rows::length);
  }

  public long delay(int job, Schedule schedule) {
    return schedule.end(lastPiece(job)) - schedule.arrival(job) - rows.sum(job, rows::length);
  }

  /** On nodes, a delay also holds what slow cards and loading cost, which is no waiting. */
  public IntToLongFunction waits(PolicySpec policy, Schedule schedule) {
    boolean onNodes = runsOnNodes(policy);
    return job ->
        setup.site().isTogether() || (onNodes && schedule.preemptions(job) == 0)
            ? schedule.firstStart(job) - schedule.arrival(job)
            : Math.max(0, delay(job, schedule));
  }

  /**
   * The delays in a pool that is never short of GPUs, and has its fastest card warm for every job.
   */
  public IntToLongFunction delaysWithoutQueue() {
    double pace = 1 / setup.hardware().nodes().stream().mapToDouble(Node::speed).max().orElse(1);
    long drain = Millis.ofSeconds(setup.hardware().rules().drainSeconds());
    // Limits and outages keep jobs waiting all the same.
    Schedule atLimits = new Schedule(rows.size());
    if (rows.rules().keepJobsWaiting()) {
      finish(
          PolicySpec.FCFS.engine(capacity(), 0, arrivals, Hardware.NONE, withSequels(atLimits)), 0);
    }
    return job ->
        rows.sum(
            job,
            row ->
                NodeAllocation.ticks(rows.duration(row), pace)
                    + drain
                    - rows.length(row)
                    + atLimits.firstStart(row)
                    - atLimits.arrival(row));
  }

  /** Of an amount and every job's size. */
  private long commonDivisor(long milliGpus) {
    return jobs.indexes()
        .mapToLong(jobs::milliGpus)
        .reduce(
            milliGpus,
            (common, size) -> size % common == 0 ? common : ArithmeticUtils.gcd(common, size));
  }

  private Listener withSequels(Listener listener) {
    return rows.hasPieces() || !dependencies.isEmpty()
        ? new Sequels(jobs, rows, dependencies, listener)
        : listener;
  }
}
