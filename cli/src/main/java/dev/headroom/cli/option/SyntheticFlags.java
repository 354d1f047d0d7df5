package dev.headroom.cli.option;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.headroom.bridge.replay.PolicyWarnings;
import dev.headroom.data.user.Progress;
import dev.headroom.data.user.UserError;
import dev.headroom.export.document.Document;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.PoolScale;
import dev.headroom.simulation.workload.Scheduler;
import dev.headroom.simulation.workload.Workload;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the commands that simulate without a log share. */
public final class SyntheticFlags {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(SerializationFeature.INDENT_OUTPUT);

  @Option(
      names = "--policy",
      paramLabel = "NAME",
      defaultValue = "srpt",
      completionCandidates = SchedulerFlags.PolicyNames.class,
      description = "One of ${COMPLETION-CANDIDATES}. Default: srpt, or slurm with --slurm-conf.")
  String policyName = "";

  @Mixin PolicyFileFlags files = new PolicyFileFlags();

  @Option(
      names = "--restart-cost",
      paramLabel = "X",
      defaultValue = "0",
      description = "What a preemption adds to a job, as a share of the mean duration. Default: 0.")
  String restartCost = "";

  @Option(names = "--json", description = "Prints the result as JSON.")
  boolean json;

  /** Takes the GPUs of the pool. */
  public Scheduler scheduler(SeedFlags randomness, long gpus, GivenOptions given, Progress progress)
      throws IOException {
    PolicyChoice choice = files.read(progress);
    PolicySpec policy = choice.one(policyName, given.has("--policy"));
    choice.requireUsed(List.of(policy));
    // No cost is the same in every unit.
    String cost = restartCost.replaceFirst("^0[a-z]+$", "0");
    if (!cost.matches("\\d*\\.?\\d+(e-?\\d)?")) {
      throw UserError.invalid(
          "--restart-cost",
          restartCost,
          "here a plain number, the share of the mean duration, as in 0.01");
    }
    return Converters.checked(
        () ->
            new Scheduler(
                policy,
                Double.parseDouble(cost),
                randomness.estimateError(),
                PoolScale.USUAL.withGpus((double) gpus)));
  }

  /** A result as the record that it is, or as a page of text. */
  public String show(Record result, Document page) throws IOException {
    return json ? JSON.writeValueAsString(result) + "\n" : page.toString();
  }

  public static void warnOfGaps(Progress progress, PolicySpec policy, Workload workload) {
    if (policy.mayLeaveGaps(workload.gpus(), workload.needs())) {
      progress.warn(PolicyWarnings.GAPS);
    }
  }
}
