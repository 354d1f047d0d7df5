package dev.headroom.simulation.boundary;

import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Scheduler;
import dev.headroom.simulation.workload.Seed;
import dev.headroom.simulation.workload.SyntheticRun;
import dev.headroom.simulation.workload.Workload;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a boundary is sought.
 *
 * @param alphaLine the value of alpha at which starvation is said to begin
 * @param horizons empty for those that each workload needs
 */
public record SearchSettings(
    Scheduler scheduler,
    List<Seed> seeds,
    double alphaLine,
    Runner runner,
    List<Integer> horizons) {
  public static final double USUAL_ALPHA_LINE = 0.5;

  /**
   * A partial probe takes one seed in this many, and a glance also this part of the longest
   * horizon.
   */
  private static final int ONE_IN = 4;

  /** With fewer, Student's t would make an interval too wide to be of use. */
  private static final int FEWEST_HALVED_SEEDS = 4;

  public SearchSettings {
    if (seeds.size() < 2) {
      throw new IllegalArgumentException(
          "Invalid seeds: " + seeds.size() + " (an interval needs at least 2)");
    }
    if (!(alphaLine > 0 && alphaLine < 1)) {
      throw new IllegalArgumentException("Invalid alpha line: " + alphaLine + " (between 0 and 1)");
    }
  }

  public SearchSettings(Scheduler scheduler, List<Seed> seeds, double alphaLine, Runner runner) {
    this(scheduler, seeds, alphaLine, runner, List.of());
  }

  public SearchSettings with(PolicySpec policy) {
    return with(scheduler.with(policy));
  }

  public SearchSettings with(Scheduler other) {
    return new SearchSettings(other, seeds, alphaLine, runner, horizons);
  }

  /** For a boundary on which little depends. */
  public SearchSettings withHalfTheSeeds() {
    int fewer = Math.min(seeds.size(), Math.max(FEWEST_HALVED_SEEDS, seeds.size() / 2));
    return new SearchSettings(scheduler, seeds.subList(0, fewer), alphaLine, runner, horizons);
  }

  /** Simulates a workload whose first class is the large one, with every seed. */
  public ProbeResult read(Workload workload) {
    return read(run(workload), seeds);
  }

  /** The same with a quarter of the seeds, and at least two. */
  ProbeResult readPart(Workload workload) {
    return read(run(workload), fewSeeds());
  }

  /**
   * The same on one run of a quarter of the longest horizon. It has no alpha, and is good only for
   * a guess.
   */
  ProbeResult glance(Workload workload) {
    int jobs = Math.max(SyntheticRun.FEWEST_JOBS, run(workload).jobs() / ONE_IN);
    return read(new SyntheticRun(workload, scheduler, List.of(jobs)), fewSeeds());
  }

  /** Adds the seeds that a partial probe lacks. */
  ProbeResult complete(ProbeResult part) {
    return part.seeds() == seeds.size()
        ? part
        : new ProbeResult(
            part.run(),
            Stream.concat(
                    part.results().stream(),
                    runner.run(part.run(), seeds.subList(part.seeds(), seeds.size())).stream())
                .toList());
  }

  private ProbeResult read(SyntheticRun run, List<Seed> some) {
    return new ProbeResult(run, runner.run(run, some));
  }

  private SyntheticRun run(Workload workload) {
    return new SyntheticRun(
        workload, scheduler, horizons.isEmpty() ? Horizons.of(workload) : horizons);
  }

  private List<Seed> fewSeeds() {
    return seeds.subList(0, Math.max(2, seeds.size() / ONE_IN));
  }
}
