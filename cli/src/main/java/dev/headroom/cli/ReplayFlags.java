package dev.headroom.cli;

import dev.headroom.simulation.policy.PolicyKind;
import dev.headroom.simulation.replay.Estimates;
import dev.headroom.simulation.replay.ReplayOptions;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** How arrivals are replayed. */
final class ReplayFlags {
  @Option(
      names = "--capacity-scale",
      paramLabel = "X",
      split = ",",
      defaultValue = "1,0.75,0.5",
      description = "Shares of each pool's capacity to replay at. Default: 1,0.75,0.5.")
  List<Double> scales = new ArrayList<>();

  @Option(
      names = "--estimates",
      paramLabel = "exact|limit",
      defaultValue = "exact",
      description =
          "What a policy knows of a job's length: all, or its time limit. Default: exact.")
  Estimates estimates = Estimates.EXACT;

  @Option(names = "--schedule-csv", description = "Writes the schedule as CSV too.")
  boolean scheduleCsv;

  ReplayOptions options(SchedulerFlags scheduler) {
    scales.forEach(
        scale ->
            Converters.require(
                "--capacity-scale", scale, scale > 0 && scale <= 1_000, "above 0, up to 1,000"));
    return new ReplayOptions(
        scheduler.policiesOr(PolicyKind.FCFS, PolicyKind.EASY, PolicyKind.SRPT, PolicyKind.SRPT_NP),
        List.copyOf(scales),
        estimates,
        scheduler.restartCost.toMillis(),
        scheduler.minJobs(),
        scheduleCsv);
  }
}
