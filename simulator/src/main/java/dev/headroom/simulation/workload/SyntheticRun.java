package dev.headroom.simulation.workload;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.srpt.PlainSrpt;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * A workload under a scheduler, at one or more horizons. The first fifth of a horizon's jobs are
 * warm-up. After its last arrival the pool drains, until twice that time plus one mean duration.
 *
 * @param horizons numbers of jobs, ascending
 */
public record SyntheticRun(Workload workload, Scheduler scheduler, List<Integer> horizons)
    implements Serializable {
  public static final int FEWEST_JOBS = 10;
  public static final int MOST_JOBS = 100_000_000;

  /** The longest run, in mean durations, that leaves the clock room to drain. */
  private static final double LONGEST_RUN = 0x1p36;

  public SyntheticRun {
    horizons = List.copyOf(horizons);
    check(workload, horizons);
  }

  /**
   * Refuses horizons that are out of range, or a workload that the clock cannot hold for so long.
   */
  public static void check(Workload workload, List<Integer> horizons) {
    int previous = FEWEST_JOBS - 1;
    for (int horizon : horizons) {
      if (horizon <= previous || horizon > MOST_JOBS) {
        throw new IllegalArgumentException(
            "Invalid number of jobs: " + horizon + " (ascending, from 10 to 100,000,000)");
      }
      previous = horizon;
    }
    if (previous / workload.concurrency() > LONGEST_RUN
        || workload.concurrency() > SyntheticArrivals.TICKS / 64) {
      throw new IllegalArgumentException(
          "Invalid concurrency: "
              + workload.concurrency()
              + " (load x GPUs / mean need is beyond what the clock resolves)");
    }
  }

  /** The jobs that one seed simulates. A shorter horizon is a prefix of the longest. */
  public int jobs() {
    return horizons.get(horizons.size() - 1);
  }

  /** The run of one seed, for a runner. */
  public Simulation<List<RunResult>> under(Seed seed) {
    return new Seeded(this, seed);
  }

  private record Seeded(SyntheticRun whole, Seed seed) implements Simulation<List<RunResult>> {
    @Override
    public List<RunResult> run() {
      return whole.run(seed);
    }

    @Override
    public long jobs() {
      return (long) whole.jobs() * whole.scheduler().policy().relativeCost();
    }
  }

  /** Runs one seed, and gives a result for each horizon. */
  public List<RunResult> run(Seed seed) {
    return run(seed, /* engineOnly= */ false);
  }

  /** The results are the same whether or not {@link PlainSrpt} may stand in for the engine. */
  List<RunResult> run(Seed seed, boolean engineOnly) {
    int[] warmUps = horizons.stream().mapToInt(horizon -> horizon / 5).toArray();
    SyntheticArrivals arrivals = new SyntheticArrivals(workload, scheduler, seed);
    RunTotals totals =
        new RunTotals(warmUps, workload.classes().stream().mapToLong(JobClass::need).toArray());
    long restartCost = Math.round(scheduler.restartCost() * SyntheticArrivals.TICKS);
    Engine engine =
        scheduler
            .policy()
            .engine(workload.gpus(), restartCost, arrivals, scheduler.scale().hardware(), totals);
    IntFunction<Engine> after =
        !engineOnly && isPlainSrpt(engine)
            ? byPlainSrpt(engine, arrivals, totals)
            : byItself(engine);
    List<RunTotals.Usage> afterWarmUp = new ArrayList<>();
    List<RunResult> results = new ArrayList<>();
    for (int horizon : horizons) {
      while (afterWarmUp.size() < warmUps.length && warmUps[afterWarmUp.size()] < horizon) {
        afterWarmUp.add(totals.usage(after.apply(warmUps[afterWarmUp.size()])));
      }
      results.add(
          drain(after.apply(horizon), totals, results.size(), afterWarmUp.get(results.size())));
    }
    return results;
  }

  private boolean isPlainSrpt(Engine engine) {
    return scheduler.policy().own() == null
        && scheduler.policy().name().equals(PolicySpec.SRPT.name())
        && engine.remainingTimesAreSteady()
        && engine.capacity() <= PlainSrpt.MOST_CAPACITY;
  }

  /** Each of these gives the pool after so many arrivals in all. */
  private static IntFunction<Engine> byItself(Engine engine) {
    return count -> {
      engine.admit(engine.source(), count);
      return engine;
    };
  }

  private static IntFunction<Engine> byPlainSrpt(
      Engine empty, SyntheticArrivals arrivals, RunTotals totals) {
    PlainSrpt pool = new PlainSrpt(empty.capacity(), arrivals.needs(), totals);
    return count -> {
      arrivals.sendTo(pool, count);
      return pool.handOver(empty);
    };
  }

  private RunResult drain(Engine engine, RunTotals totals, int horizon, RunTotals.Usage from) {
    RunTotals.Usage to = totals.usage(engine);
    double span = (double) Math.max(1, to.time() - from.time());
    double starts = (double) Math.max(1, to.starts() - from.starts());
    long drainEnd = 2 * engine.now() + (long) SyntheticArrivals.TICKS;
    RunTotals drained = totals.copy();
    Engine fork = engine.fork(drained);
    fork.drain(drainEnd);
    return new RunResult(
        horizons.get(horizon),
        (to.jobTicks() - from.jobTicks()) / span,
        (to.gpuTicks() - from.gpuTicks()) / span / (double) workload.gpus(),
        drained.results(horizon, totals, engine.jobs(), fork.jobs(), drainEnd),
        (double) (to.extraNodes() - from.extraNodes()) / starts,
        (double) (to.warmStarts() - from.warmStarts()) / starts);
  }
}
