package dev.headroom.cli.option;

import dev.headroom.bridge.advise.AdviseOptions;
import dev.headroom.bridge.advise.Goal;
import dev.headroom.data.user.Flags;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What steers the search for advice. */
public final class AdviseFlags {

  private static final int MOST_BUDGET = 100_000;
  private static final Pattern LOSS = Pattern.compile("(\\d{0,6}[.,]?\\d{1,6}) ?(%?)");

  @Option(
      names = "--goal",
      paramLabel = "all|large",
      split = ",",
      description =
          "Whose mean wait to cut: that of all jobs, or of the large ones. Default: both.")
  List<Goal> goals = new ArrayList<>();

  @Option(
      names = Flags.POOL,
      paramLabel = "POOL",
      description = "Advises only for the jobs of this POOL or TRACE/POOL.")
  @Nullable String pool;

  @Option(
      names = "--max-loss",
      paramLabel = "SHARE",
      description =
          "How much longer the jobs of any size may wait, as in 10%%. Default: 100%%, with trifles"
              + " and chance set aside.")
  @Nullable String maxLoss;

  @Option(
      names = "--budget",
      paramLabel = "N",
      description =
          "The replays that a search may spend. Default: from 60 to 1,000, fewer for a larger log.")
  @Nullable Integer budget;

  @Option(
      names = "--policy",
      paramLabel = "NAME",
      description = "Today's scheduler, as in plan. Default: the site's own, or else the best fit.")
  @Nullable String policyName;

  @Mixin public PolicyFileFlags files = new PolicyFileFlags();

  public AdviseOptions options(PolicyChoice choice) {
    Optional<PolicySpec> today = choice.today(policyName);
    choice.requireUsed(today.stream().toList());
    if (budget != null) {
      Converters.require(
          "--budget",
          budget,
          budget >= AdviseOptions.LEAST_BUDGET && budget <= MOST_BUDGET,
          "from " + AdviseOptions.LEAST_BUDGET + " to " + Words.count(MOST_BUDGET) + " replays");
    }
    return new AdviseOptions(
        pool,
        today.orElse(null),
        Arrays.stream(Goal.values())
            .filter(goal -> goals.isEmpty() || goals.contains(goal))
            .toList(),
        maxLoss == null ? null : share(maxLoss.strip()),
        budget);
  }

  /** A plain number over 1 could be meant as a percentage, or as a factor. */
  private static double share(String text) {
    Matcher parts = LOSS.matcher(text);
    double number =
        parts.matches() ? Double.parseDouble(parts.group(1).replace(',', '.')) : Double.NaN;
    if (Double.isNaN(number) || (parts.group(2).isEmpty() && number > 1)) {
      throw UserError.invalid(
          "--max-loss", text, "a percentage such as 10%, or a share from 0 to 1");
    }
    return parts.group(2).isEmpty() ? number : number / 100;
  }
}
