package dev.headroom.cli.option;

import dev.headroom.data.user.Words;
import dev.headroom.simulation.workload.Scheduler;
import dev.headroom.simulation.workload.Seed;
import java.util.List;
import picocli.CommandLine.Option;

/** The randomness of synthetic runs. */
@Heading("Simulation")
public final class SeedFlags {
  private static final int MOST_SEEDS = 10_000;

  @Option(
      names = "--seeds",
      paramLabel = "N",
      defaultValue = "8",
      description = "Runs for each point. More take longer and narrow the interval. Default: 8.")
  public int count;

  @Option(
      names = "--seed",
      paramLabel = "N",
      defaultValue = "1",
      description = "Picks the set of seeds. Default: 1.")
  public long base;

  @Option(
      names = "--estimate-error",
      paramLabel = "SIGMA",
      defaultValue = "0",
      description = "Multiplies each simulated estimate by a log-normal error. Default: 0.")
  double estimateError;

  public List<Seed> seeds(int fewest) {
    return Seed.set(
        base,
        Converters.require(
            "--seeds",
            count,
            count >= fewest && count <= MOST_SEEDS,
            "from " + fewest + " to " + Words.count(MOST_SEEDS)));
  }

  double estimateError() {
    return Converters.require(
        "--estimate-error",
        estimateError,
        estimateError >= 0 && estimateError <= Scheduler.MOST_ESTIMATE_ERROR,
        "from 0 to 2");
  }
}
