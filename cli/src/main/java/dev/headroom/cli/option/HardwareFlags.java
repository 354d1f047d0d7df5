package dev.headroom.cli.option;

import dev.headroom.data.table.Millis;
import dev.headroom.data.user.TypedDuration;
import dev.headroom.data.user.UserError;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.nodes.PlacementRule;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How jobs get their GPUs, and what it costs them. */
@Heading("Jobs on nodes")
public final class HardwareFlags {
  private static final String NEVER = "never";

  @Option(
      names = "--placement",
      paramLabel = "RULE",
      defaultValue = "compact",
      description =
          "Which free GPUs a job gets: compact, first, fullest, fastest or warm. Default: compact.")
  PlacementRule placement = PlacementRule.COMPACT;

  @Option(
      names = "--spill-cost",
      paramLabel = "X|never",
      description =
          "The share by which each node beyond the fewest slows a job; with never, it waits for the"
              + " fewest. Default: never under slurm on a Slurm site's nodes, else 0.")
  @Nullable String typedSpillCost;

  @Option(
      names = "--load-time",
      paramLabel = "TIME",
      defaultValue = "0s",
      description = "What a start takes, unless its GPUs last ran the job's model. Default: 0s.")
  String loadTime = "0s";

  @Option(
      names = "--drain-time",
      paramLabel = "TIME",
      defaultValue = "0s",
      description = "What a job takes after its computing. Default: 0s.")
  String drainTime = "0s";

  @Option(
      names = "--tail-gate",
      description = "Leaves a slow GPU idle where the others would finish the queue sooner.")
  boolean tailGate;

  /**
   * For a real log, where a time without a unit counts seconds. Refuses a policy that cannot follow
   * the rules.
   */
  HardwareRules rules(List<PolicySpec> policies) {
    return rules(policies, 1);
  }

  /** The same where a time without a unit counts so many seconds. */
  HardwareRules rules(List<PolicySpec> policies, double plainSeconds) {
    String spillCost = Objects.requireNonNullElse(typedSpillCost, "0");
    if (!neverSpills() && !spillCost.matches("\\d*\\.?\\d+")) {
      throw UserError.invalid("--spill-cost", spillCost, "a share such as 0.1, or never");
    }
    return Converters.checked(
        () -> {
          HardwareRules rules =
              new HardwareRules(
                  placement,
                  neverSpills() ? 0 : Double.parseDouble(spillCost),
                  neverSpills(),
                  tailGate,
                  seconds("--load-time", loadTime, plainSeconds),
                  seconds("--drain-time", drainTime, plainSeconds),
                  typedSpillCost != null && !neverSpills());
          policies.forEach(policy -> policy.rules(rules));
          return rules;
        });
  }

  boolean neverSpills() {
    return NEVER.equalsIgnoreCase(typedSpillCost);
  }

  /** Refuses a cost of spilling where there are no nodes to spill over. */
  public static void requireNodes(GivenOptions given, boolean hasNodes) {
    if (!hasNodes && given.has("--spill-cost")) {
      throw new UserError("--spill-cost needs nodes. State them with --nodes or --node-size.");
    }
  }

  private static double seconds(String option, String text, double plainSeconds) {
    if (text.matches("\\d{1,6}(\\.\\d+)?")) {
      return Double.parseDouble(text) * plainSeconds;
    }
    return Millis.toSeconds(
        TypedDuration.parse(text)
            .orElseThrow(
                () ->
                    UserError.invalid(
                        option, text, "a length of time such as 30s or 5m, up to a year"))
            .toMillis());
  }
}
