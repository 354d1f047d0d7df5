package dev.headroom.cli.option;

import dev.headroom.bridge.explain.ExplainOptions;
import dev.headroom.bridge.explain.Metric;
import dev.headroom.data.user.Flags;
import dev.headroom.data.user.UserError;
import dev.headroom.pipeline.options.ReadingOptions;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What is to be explained. */
public final class ExplainFlags {
  @Option(
      names = Flags.POOL,
      paramLabel = "POOL",
      description = "POOL or TRACE/POOL. Needed where there are several.")
  public @Nullable String pool;

  @Option(
      names = "--policy",
      paramLabel = "NAME",
      defaultValue = "srpt-np",
      completionCandidates = SchedulerFlags.PolicyNames.class,
      description =
          "One of ${COMPLETION-CANDIDATES}. Default: srpt-np, or slurm with --slurm-conf.")
  String policyName = "";

  @Option(
      names = "--baseline",
      paramLabel = "NAME",
      defaultValue = "easy",
      description = "The policy to hold it against. Default: easy.")
  String baselineName = "";

  @Mixin public PolicyFileFlags files = new PolicyFileFlags();

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      defaultValue = "large-delay",
      description =
          "makespan, mean-delay, or large-delay: the longest delay of a large job. Default:"
              + " large-delay.")
  Metric metric = Metric.LARGE_DELAY;

  @Option(
      names = "--job",
      paramLabel = "ID",
      description = "The job to follow. Default: the one that is hit worst.")
  public @Nullable String job;

  @Option(
      names = "--force",
      paramLabel = "JOB@TIME[@NODE]",
      description =
          "Has this job go first from this time on, and on this node. Default: the best of a few"
              + " likely instants.")
  @Nullable String force;

  @Option(
      names = "--capacity-scale",
      paramLabel = "X",
      defaultValue = "1",
      description = "The share of the pool's capacity to replay at. Default: 1.")
  double scale;

  @Mixin RestartFlags restart = new RestartFlags();
  @Mixin HardwareFlags hardware = new HardwareFlags();
  @Mixin EachReplayFlags each = new EachReplayFlags();

  @Option(
      names = "--min-jobs",
      paramLabel = "N",
      defaultValue = "100",
      description = "Leaves other pools with fewer jobs out of the replay. Default: 100.")
  long minJobs;

  public @Nullable String pool() {
    return pool;
  }

  /**
   * Takes how the log is read, which is also how a time is, and whether --policy or its default
   * wins over the site's scheduler.
   */
  public ExplainOptions options(
      ReadingOptions reading, PolicyChoice choice, boolean ignoresSite, boolean hasNodes) {
    PolicySpec policy = choice.one(policyName, ignoresSite);
    PolicySpec baseline = choice.named(baselineName);
    choice.requireUsed(List.of(policy, baseline));
    if (policy.equals(baseline)) {
      throw UserError.invalid("--baseline", baseline, "another policy than --policy");
    }
    String followed = job;
    Long forcedAt = null;
    String node = null;
    if (force != null) {
      // A job's id may hold an @ too, so only a run with nodes looks for a third part.
      boolean namesNode =
          hasNodes
              && force.indexOf('@') < force.lastIndexOf('@')
              && (job == null || force.lastIndexOf('@') > job.length());
      String decision = namesNode ? force.substring(0, force.lastIndexOf('@')) : force;
      int at = decision.lastIndexOf('@');
      if (at < 1 || (job != null && !job.equals(decision.substring(0, at)))) {
        throw UserError.invalid(
            "--force", force, "JOB@TIME or JOB@TIME@NODE, with the job of --job if that is given");
      }
      followed = decision.substring(0, at);
      forcedAt = reading.time("--force", decision.substring(at + 1));
      node = namesNode ? force.substring(decision.length() + 1) : null;
    }
    return new ExplainOptions(
        pool,
        policy,
        baseline,
        metric,
        followed,
        forcedAt,
        ReplayFlags.scale(scale),
        each.estimates,
        restart.cost.toMillis(),
        minJobs,
        each.scheduleCsv,
        each.limits.caps(),
        hardware.rules(List.of(policy, baseline)),
        node,
        each.holds);
  }
}
