package dev.headroom.cli.option;

import dev.headroom.bridge.replay.AccountCaps;
import dev.headroom.data.user.UserError;
import dev.headroom.ingest.capacity.PoolAmounts;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** What accounts may hold. */
@Heading("Schedulers")
final class CapFlags {
  @Option(
      names = "--max-gpus",
      paramLabel = "ACCOUNT=N",
      description =
          "Caps what an account holds of a pool at one time, under policies that do not preempt.")
  List<String> maxGpus = new ArrayList<>();

  /** Takes the policies that will run, and the option that named them. */
  AccountCaps caps(List<PolicySpec> policies, String option) {
    for (PolicySpec policy : policies) {
      if (policy.preempts() && !maxGpus.isEmpty()) {
        throw UserError.invalid(option, policy, "with --max-gpus, a policy that does not preempt");
      }
    }
    return new AccountCaps(PoolAmounts.parse("--max-gpus", "ACCOUNT", maxGpus));
  }
}
