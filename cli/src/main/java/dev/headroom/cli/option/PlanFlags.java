package dev.headroom.cli.option;

import dev.headroom.bridge.plan.PlanOptions;
import dev.headroom.bridge.plan.Target;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.Statistic;
import dev.headroom.data.user.Flags;
import dev.headroom.data.user.TypedDuration;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.site.PoolAmounts;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a plan is asked. */
public final class PlanFlags {
  private static final int MOST_SEEDS = 1_000;

  @Option(
      names = Flags.POOL,
      paramLabel = "POOL",
      description =
          "POOL or TRACE/POOL. Without it, a change to the site is answered for every pool. With"
              + " --merge, the pool whose jobs are reported.")
  @Nullable String pool;

  @Mixin ChangeFlags changes = new ChangeFlags();

  @Option(
      names = "--target",
      paramLabel = "p95=TIME",
      description =
          "Finds the least capacity that keeps p95, p90, p50 or the mean of the delay within this.")
  @Nullable String target;

  @Option(
      names = Flags.TARGET_BAND,
      paramLabel = "BAND",
      defaultValue = "all",
      description = "The jobs that the target is about: all, tiny, small, medium, large or added.")
  JobGroup targetBand = JobGroup.ALL;

  @Option(
      names = "--step",
      paramLabel = "N",
      description = "Capacities for the target are multiples of this. Default: a node, or else 1.")
  @Nullable String step;

  @Option(
      names = "--map",
      description = "Finds how long one more job would wait, by size and length.")
  boolean map;

  @Option(
      names = "--max-slowdown",
      paramLabel = "X",
      defaultValue = "10",
      description = "The mean slowdown up to which the map calls a job safe. Default: 10.")
  double maxSlowdown;

  @Option(
      names = "--backtest",
      description = "Predicts the waits of large jobs that the log recorded. --add does so too.")
  boolean backtest;

  @Option(
      names = "--policy",
      paramLabel = "NAME",
      completionCandidates = SchedulerFlags.PolicyNames.class,
      description =
          "Today's scheduler: one of ${COMPLETION-CANDIDATES}. Default: slurm with --slurm-conf, or"
              + " else the one that fits the log best.")
  @Nullable String policyName;

  @Mixin public PolicyFileFlags files = new PolicyFileFlags();

  @Option(
      names = "--estimates",
      paramLabel = "limit|exact",
      defaultValue = "limit",
      description =
          "What the scheduler knows of a job's length: its time limit, or all. Default: limit.")
  Estimates estimates = Estimates.LIMIT;

  @Mixin RestartFlags restart = new RestartFlags();
  @Mixin HardwareFlags hardware = new HardwareFlags();
  @Mixin CapFlags caps = new CapFlags();

  @Option(
      names = "--seeds",
      paramLabel = "N",
      defaultValue = "8",
      description = "How many times whatever is left to chance is repeated. Default: 8.")
  int seeds;

  @Option(
      names = "--seed",
      paramLabel = "N",
      defaultValue = "1",
      description = "Picks the set of repeats. Default: 1.")
  long seed;

  public PlanOptions options(PolicyChoice choice, GivenOptions given) throws IOException {
    PlanOptions options =
        new PlanOptions(
            pool,
            choice.today(policyName).orElse(null),
            changes.changes(choice),
            estimates,
            restart.cost.toMillis(),
            caps.caps(),
            hardware.rules(policies(choice)),
            target(given),
            map,
            PlaceFlags.maxSlowdown(maxSlowdown),
            backtest,
            Converters.require(
                "--seeds",
                seeds,
                seeds >= 1 && seeds <= MOST_SEEDS,
                "from 1 to " + Words.count(MOST_SEEDS)),
            seed);
    choice.requireUsed(policies(choice));
    if (targetBand == JobGroup.ADDED && !options.addsJobs()) {
      throw UserError.invalid(Flags.TARGET_BAND, "added", "those jobs need --add");
    }
    if (!changes.cards.isEmpty() && changes.capacities.isEmpty() && target == null) {
      throw new UserError(
          "--card is the type of the nodes that are added, so it needs --gpus or --target.");
    }
    return options;
  }

  private List<PolicySpec> policies(PolicyChoice choice) {
    return Stream.concat(
            choice.today(policyName).stream(), changes.policies.stream().map(choice::named))
        .toList();
  }

  private @Nullable Target target(GivenOptions given) {
    if (target == null) {
      if (given.has(Flags.TARGET_BAND) || given.has("--step")) {
        throw new UserError("--target-band and --step need a --target, such as p95=4h.");
      }
      return null;
    }
    String[] sides = target.toLowerCase(Locale.ROOT).split("=", 2);
    Optional<Statistic> statistic = Words.constant(Statistic.class, sides[0]);
    Optional<Duration> delay =
        sides.length == 2 ? TypedDuration.parseWithUnit(sides[1]) : Optional.empty();
    if (statistic.isEmpty() || delay.isEmpty()) {
      throw UserError.invalid(
          "--target", target, "p95, p90, p50 or mean, and a time with its unit, as in p95=4h");
    }
    return new Target(
        target.strip(),
        statistic.get(),
        delay.get().toMillis(),
        targetBand,
        step == null ? null : PoolAmounts.milliGpus("--step", step.strip()));
  }
}
