package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.place.PlaceOptions;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.bridge.replay.PolicyWarnings;
import dev.headroom.bridge.replay.ReplayOptions;
import dev.headroom.data.user.Words;
import dev.headroom.simulation.own.OwnPolicy;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What goes with a verdict under a scheduler like the cluster's own: its settings, and how near its
 * replay comes to the log.
 */
public final class SchedulerSentences {
  private SchedulerSentences() {}

  /**
   * For each policy that took settings from a configuration or came from a jar: what it stands for.
   */
  public static List<String> origins(Results results) {
    return policies(results).stream()
        .flatMap(policy -> origin(policy).stream())
        .distinct()
        .toList();
  }

  /** The same for those that pools were assessed under. */
  public static List<String> originsOfVerdicts(Results results) {
    return results.placing().stream()
        .flatMap(options -> options.policies().stream())
        .flatMap(policy -> origin(policy).stream())
        .toList();
  }

  /**
   * The verdict that comes from a replay of the site, and from no boundary; empty if there is none.
   */
  public static String ofSiteScheduler(Results results, PoolResult pool) {
    return pool.verdicts().stream()
        .filter(
            row ->
                !results.placedPolicies().contains(row.policy())
                    && row.safeGpus() != null
                    && !pool.waits().hasStarvedLargeJobs())
        .map(
            row ->
                "With the site's own settings, one more job of "
                    + Words.duration(requireNonNull(row.safeLengthS()))
                    + " is safe up to "
                    + pool.amount(requireNonNull(row.safeGpus()))
                    + (row.verdict() == Verdict.NEAR
                        ? ", which is less than its largest job."
                        : "."))
        .collect(Collectors.joining(" "));
  }

  /** What was said of those configurations. */
  public static List<String> remarks(Results results) {
    return policies(results).stream()
        .flatMap(policy -> policy.site().remarks().stream())
        .distinct()
        .toList();
  }

  /**
   * Empty unless the policy plans by time limits, as real schedulers do, and the pool was replayed
   * under it.
   */
  public static Optional<String> fidelity(PoolResult pool, String policy) {
    if (pool.placements().stream()
            .noneMatch(row -> row.policy().equals(policy) && row.estimates() != null)
        || !pool.replayedPolicies().contains(policy)) {
      return Optional.empty();
    }
    Double gap = FidelitySentences.gap(pool, policy);
    if (gap == null) {
      return Optional.of("No comparison with its recorded waits checks " + policy + ".");
    }
    return Optional.of(
        gap > FidelityRow.WIDEST_TRUSTED_GAP
            ? "A replay with "
                + policy
                + " is off the recorded waits by "
                + Words.fixed(gap, 1)
                + " times, so do not take this verdict for one on the cluster's own scheduler."
            : "A replay with "
                + policy
                + " is within "
                + Words.fixed(gap, 1)
                + " times the recorded waits."
                + FidelitySentences.largeJobs(pool.fidelity(), List.of(policy))
                    .map(doubt -> " " + doubt)
                    .orElse(""));
  }

  /** What a pool's verdicts under such policies had to assume, or should be read with. */
  static List<String> caveats(PoolResult pool) {
    List<String> caveats = new ArrayList<>();
    for (PlacementRow row : pool.placements()) {
      if (row.estimates() == Estimates.EXACT) {
        caveats.add(
            "It has no usable time limits, so "
                + row.policy()
                + " was told each job's exact length, which flatters backfilling.");
      }
      if (row.windowS() != null && row.longestLimitS() != null) {
        PolicyWarnings.shortWindow(row.policy(), row.windowS(), row.longestLimitS())
            .ifPresent(caveats::add);
      }
    }
    if (pool.worstVerdict() != Verdict.NOT_PLACED) {
      pool.options().placing().stream()
          .flatMap(options -> options.policies().stream())
          .filter(PolicySpec::goesByOwner)
          .filter(policy -> policy.own() == null)
          .forEach(
              policy ->
                  caveats.add(
                      "The jobs of a model have no owners, so fair share plays no part in the"
                          + " verdict with "
                          + policy
                          + ". It does in the replay."));
    }
    return caveats;
  }

  private static Optional<String> origin(PolicySpec policy) {
    if (policy.own() instanceof OwnPolicy own) {
      return Optional.of(
          policy.name() + " is the class " + own.className() + " of " + own.jar().name() + ".");
    }
    return policy.site().values().isEmpty()
        ? Optional.empty()
        : Optional.of(
            "With Slurm's configuration, " + policy + " stands for " + policy.inFull() + " here.");
  }

  private static List<PolicySpec> policies(Results results) {
    return Stream.concat(
            results.options().placing().stream().map(PlaceOptions::policies),
            results.options().replaying().stream().map(ReplayOptions::policies))
        .flatMap(List::stream)
        .toList();
  }
}
