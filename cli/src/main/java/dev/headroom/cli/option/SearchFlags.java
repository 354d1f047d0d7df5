package dev.headroom.cli.option;

import dev.headroom.simulation.workload.Seed;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How a boundary is sought. */
@Heading("Simulation")
public final class SearchFlags {
  @Mixin public SeedFlags randomness = new SeedFlags();

  @Option(
      names = "--alpha-line",
      paramLabel = "X",
      defaultValue = "0.5",
      description = "The alpha at which starvation is said to begin. Default: 0.5.")
  public double alphaLine;

  /** An interval needs two. */
  public List<Seed> seeds() {
    return randomness.seeds(2);
  }

  public double alphaLine() {
    return Converters.require(
        "--alpha-line", alphaLine, alphaLine > 0 && alphaLine < 1, "between 0 and 1");
  }

  public static double frequency(double share) {
    return Converters.require(
        "--frequency", share, share > 0 && share < 1, "a share of the arrivals, between 0 and 1");
  }
}
