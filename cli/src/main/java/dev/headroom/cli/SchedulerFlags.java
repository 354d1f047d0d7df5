package dev.headroom.cli;

import dev.headroom.simulation.policy.PolicyKind;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What placing and replaying share. */
final class SchedulerFlags {
  static final String POLICY = "--policy";
  static final String POLICY_NAMES =
      "fcfs, first-fit, easy, srpt, srpt-np, server-filling, server-filling-srpt,"
          + " server-filling-duration";

  @Option(
      names = POLICY,
      paramLabel = "NAME",
      split = ",",
      description = {
        "Any of " + POLICY_NAMES + ".",
        "Default: srpt to place; fcfs,easy,srpt,srpt-np to replay."
      })
  List<PolicyKind> policies = new ArrayList<>();

  @Mixin RestartFlags restart = new RestartFlags();

  @Option(
      names = "--min-jobs",
      paramLabel = "N",
      defaultValue = "100",
      description = "Leaves out pools with fewer jobs. Default: 100.")
  long minJobs;

  List<PolicyKind> policiesOr(PolicyKind... usual) {
    return policies.isEmpty() ? List.of(usual) : policies.stream().distinct().toList();
  }

  long minJobs() {
    return Converters.require("--min-jobs", minJobs, minJobs >= 0, "0 or more");
  }
}
