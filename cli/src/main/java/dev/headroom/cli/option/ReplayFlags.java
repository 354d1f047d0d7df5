package dev.headroom.cli.option;

import dev.headroom.bridge.replay.ReplayOptions;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How arrivals are replayed. */
@Heading("The replay")
public final class ReplayFlags {
  private static final List<PolicySpec> USUAL =
      List.of(PolicySpec.FCFS, PolicySpec.EASY, PolicySpec.SRPT, PolicySpec.SRPT_NP);

  @Option(
      names = "--capacity-scale",
      paramLabel = "X",
      split = ",",
      defaultValue = "1,0.75,0.5",
      description = "Shares of each pool's capacity to replay at. Default: 1,0.75,0.5.")
  List<Double> scales = new ArrayList<>();

  @Mixin EachReplayFlags each = new EachReplayFlags();

  public ReplayOptions options(SchedulerFlags scheduler, PolicyChoice choice) {
    List<PolicySpec> policies =
        choice.several(
            scheduler.policies,
            USUAL.stream()
                .filter(
                    policy ->
                        (each.limits.maxGpus.isEmpty() && !scheduler.hardware.neverSpills())
                            || !policy.preempts())
                .toList());
    return new ReplayOptions(
        policies,
        scales.stream().map(ReplayFlags::scale).toList(),
        each.estimates,
        each.holds,
        scheduler.restart.cost.toMillis(),
        scheduler.minJobs(),
        each.scheduleCsv,
        each.limits.caps(),
        scheduler.hardware.rules(policies),
        scheduler.policies.isEmpty());
  }

  static double scale(double scale) {
    return Converters.require(
        "--capacity-scale", scale, scale > 0 && scale <= 1_000, "above 0, up to 1,000");
  }
}
