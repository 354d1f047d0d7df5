package dev.headroom.cli.option;

import dev.headroom.bridge.place.PlaceOptions;
import dev.headroom.ingest.site.PoolAmounts;
import dev.headroom.pipeline.PoolNames;
import dev.headroom.simulation.boundary.BusyModel;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What is asked of each pool. */
@Heading("Waits and verdicts")
public final class PlaceFlags {

  @Mixin public SearchFlags search = new SearchFlags();

  @Option(
      names = "--job-size",
      paramLabel = "POOL=G",
      description =
          "Places a job of G GPUs that has not been admitted yet, instead of the pool's largest.")
  List<String> jobSizes = new ArrayList<>();

  @Option(
      names = "--load",
      paramLabel = "X",
      description =
          "The load of the busy view. Default: 0.85, or the measured load if higher, at most 0.95.")
  public @Nullable Double load;

  @Option(
      names = "--frequency",
      paramLabel = "X",
      description =
          "The share of arrivals that are large. Default: as measured, raised to a floor.")
  public @Nullable Double frequency;

  @Option(
      names = "--max-slowdown",
      paramLabel = "X",
      defaultValue = "10",
      description = "The slowdown up to which a job is called safe. Default: 10.")
  double maxSlowdown;

  public PlaceOptions options(SchedulerFlags scheduler, PolicyChoice choice) {

    List<PolicySpec> policies =
        choice.toPlace(
            scheduler.policies,
            List.of(scheduler.hardware.neverSpills() ? PolicySpec.SRPT_NP : PolicySpec.SRPT));
    return new PlaceOptions(
        policies,
        scheduler.restart.cost.toMillis(),
        search.randomness.estimateError(),
        search.seeds().size(),
        search.randomness.base,
        search.alphaLine(),
        scheduler.minJobs(),
        load == null
            ? null
            : Converters.require(
                "--load",
                load,
                load >= 0.01 && load <= BusyModel.HIGHEST_LOAD,
                "from 0.01 to 0.95"),
        frequency == null ? null : SearchFlags.frequency(frequency),
        maxSlowdown(maxSlowdown),
        PoolAmounts.parse("--job-size", jobSizes),
        scheduler.hardware.rules(policies));
  }

  static double maxSlowdown(double value) {
    return Converters.require(
        "--max-slowdown", value, value > 1 && Double.isFinite(value), "above 1");
  }

  public static PoolNames sizedPools(PlaceOptions options) {
    return new PoolNames("--job-size", options.jobSizes().keySet());
  }
}
