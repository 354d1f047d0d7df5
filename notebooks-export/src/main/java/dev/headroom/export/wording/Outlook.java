package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.place.View;
import dev.headroom.data.user.Words;
import dev.headroom.simulation.boundary.Crossing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The one wording of a verdict: how soon it matters to a pool, why, and what would help. */
public record Outlook(PoolResult pool, String policy) {
  /** One line on the whole run under a policy. */
  public static String headline(Results results, String policy) {
    long placed =
        results.pools().stream().filter(pool -> pool.verdict(policy) != Verdict.NOT_PLACED).count();
    long atRisk = results.pools().stream().filter(pool -> pool.verdict(policy).isAtRisk()).count();
    if (placed == 0) {
      return "No pool could be placed under " + policy + ".";
    }
    String pools;
    if (placed == 1) {
      pools = "the one pool that was placed is" + (atRisk == 0 ? " not" : "");
    } else if (atRisk == 0) {
      pools = "none of the " + Words.count(placed) + " pools that were placed is";
    } else {
      pools =
          Words.count(atRisk)
              + " of "
              + Words.count(placed, "placed pool")
              + (atRisk == 1 ? " is" : " are");
    }
    return "Under "
        + policy
        + ", "
        + pools
        + " at risk of starving "
        + (atRisk > 1 ? "their" : "its")
        + " largest job.";
  }

  public PlacementRow busy() {
    return pool.placement(policy, View.BUSY).orElseThrow();
  }

  public boolean isAtRisk() {
    return pool.verdict(policy).isAtRisk();
  }

  public VerdictRow.Urgency urgency() {
    return pool.verdictRow(policy).map(VerdictRow::urgency).orElse(VerdictRow.Urgency.UNKNOWN);
  }

  /** The verdict in a few plain words. */
  public String label() {
    if (isAtRisk()) {
      return urgency() == VerdictRow.Urgency.NOW ? "at risk now" : "at risk when busy";
    }
    return Words.label(pool.verdict(policy));
  }

  /** When it matters, why, the largest job to admit and, at risk, the remedies and the evidence. */
  public String inFull() {
    if (pool.verdict(policy) == Verdict.NOT_PLACED) {
      return pool.describe(busy());
    }
    return (isAtRisk()
            ? Stream.of(when(), why(), admit(), remedies(), evidence())
            : Stream.of(whyClear(), admit(), when()))
        .filter(sentence -> !sentence.isEmpty())
        .collect(Collectors.joining(" "));
  }

  /** The pools without a verdict, with a sentence for each reason. */
  public static List<String> notPlaced(Results results, String policy) {
    Function<PoolResult, List<String>> why =
        pool ->
            pool.verdict(policy) == Verdict.NOT_PLACED
                ? List.of(
                    PlacementSentences.forSeveral(
                        new Outlook(pool, policy).busy(),
                        pool.row(),
                        results.placing().orElseThrow()))
                : List.of();
    return PoolResult.bySentence(results.pools(), why).entrySet().stream()
        .map(
            reason ->
                "Not placed, so not judged: "
                    + PoolResult.names(reason.getValue())
                    + ". "
                    + reason.getKey())
        .toList();
  }

  private String when() {
    PlacementRow busy = busy();
    String load = "It runs at load " + Words.fixed(pool.row().load(), 2);
    if (busy.criticalLoadOutcome() == Crossing.Outcome.BELOW_RANGE) {
      return load + ", and starvation begins below load 0.05.";
    }
    if (busy.criticalLoad() == null) {
      return load
          + (busy.criticalLoadOutcome() == null || isAtRisk()
              ? "."
              : ", and no load up to 0.95 would starve the job.");
    }
    return load
        + (urgency() == VerdictRow.Urgency.NOW
            ? ", and starvation begins at load "
            : ", and starvation begins only at load ")
        + Words.fixed(busy.criticalLoad(), 2)
        + ".";
  }

  private String job(PlacementRow row) {
    return (row.jobStated() ? "A new job of " : "Its largest job of ")
        + pool.amount(row.jobGpus())
        + " takes "
        + Words.percent(row.ratio())
        + " of the pool";
  }

  private String whyClear() {
    return job(busy())
        + ", and would not be starved"
        + (busy().verdict() == Verdict.CLEAR
            ? ", even when the pool is busy."
            : " by the published method.");
  }

  private String why() {
    PlacementRow row = atRisk().get(atRisk().size() - 1);
    String where =
        row.view() == View.BUSY
            ? "at load " + Words.fixed(requireNonNull(row.load()), 2)
            : "with the published mix of jobs (not with its own)";
    return job(row) + "; " + where + " " + starvation(row) + ", as so much is seldom free at once.";
  }

  private static String starvation(PlacementRow row) {
    if (row.verdict() == Verdict.PAST) {
      return row.boundary() == null
          ? "such a job starves"
          : "a job over " + Words.percent(row.boundary()) + " starves";
    }
    return row.boundaryLow() == null || row.boundaryHigh() == null
        ? "such a job may starve"
        : "starvation begins somewhere from "
            + Words.percent(row.boundaryLow())
            + " to "
            + Words.percent(row.boundaryHigh());
  }

  private String admit() {
    VerdictRow verdict = pool.verdictRow(policy).orElseThrow();
    if (verdict.safeGpus() == null) {
      return "No size of job is safe at that load.";
    }
    return "Admit up to "
        + pool.amount(verdict.safeGpus())
        + ", for a job of the pool's mean length"
        + (verdict.safeLengthS() == null
            ? "."
            : " (" + Words.duration(verdict.safeLengthS()) + ").");
  }

  private String remedies() {
    List<String> remedies = new ArrayList<>();
    atRisk().stream()
        .filter(row -> row.easyKeepsUp() != null)
        .max(
            Comparator.comparingDouble(
                row -> Objects.requireNonNullElse(row.easySlowdown(), Double.MAX_VALUE)))
        .ifPresent(
            worst ->
                remedies.add(
                    PlacementSentences.control(worst, pool.options().placing().orElseThrow())));
    if (atRisk().stream().allMatch(row -> row.clearCapacityGpus() != null)) {
      double capacity =
          atRisk().stream()
              .mapToDouble(row -> requireNonNull(row.clearCapacityGpus()))
              .max()
              .orElseThrow();
      remedies.add("with " + pool.amount(capacity) + " the pool would be clear");
    }
    return remedies.isEmpty() ? "" : "Simulated: " + String.join("; ", remedies) + ".";
  }

  private String evidence() {
    return atRisk().get(0).jobStated()
        ? ""
        : "This rests on "
            + Words.count(pool.row().jobsAtMaxRatio(), "job")
            + " of that size in "
            + Words.count(pool.row().jobs())
            + (atRisk().stream().anyMatch(PlacementRow::frequencyFloored)
                ? ", taken to be more frequent."
                : ".");
  }

  private List<PlacementRow> atRisk() {
    return pool.placements().stream()
        .filter(row -> row.policy().equals(policy) && row.verdict().isAtRisk())
        .toList();
  }
}
