package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.place.View;
import dev.headroom.data.user.Words;
import dev.headroom.simulation.boundary.Crossing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a verdict means for one pool: how soon it matters, why, and what would help. */
public record Outlook(PoolResult pool, String policy) {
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

  /** For a pool at risk: when, why, the largest job to admit, the remedies and the evidence. */
  public String inFull() {
    return Stream.of(when(), why(), admit(), remedies(), evidence())
        .filter(sentence -> !sentence.isEmpty())
        .collect(Collectors.joining(" "));
  }

  /** The pools without a verdict, with a sentence for each reason. */
  public static List<String> notPlaced(Results results, String policy) {
    List<PoolResult> unplaced =
        results.pools().stream()
            .filter(pool -> pool.verdict(policy) == Verdict.NOT_PLACED)
            .toList();
    Function<PoolResult, List<String>> why =
        pool ->
            List.of(
                PlacementSentences.forSeveral(
                    pool.placement(policy, View.BUSY).orElseThrow(),
                    pool.row(),
                    results.placing().orElseThrow()));
    return PoolResult.bySentence(unplaced, why, PoolResult::shortName).entrySet().stream()
        .map(
            reason ->
                "Not placed, so not judged: "
                    + Words.some(reason.getValue(), 10)
                    + ". "
                    + reason.getKey())
        .toList();
  }

  private String when() {
    PlacementRow busy = pool.placement(policy, View.BUSY).orElseThrow();
    String load = "It runs at load " + Words.fixed(pool.row().load(), 2);
    if (busy.criticalLoadOutcome() == Crossing.Outcome.BELOW_RANGE) {
      return load + ", and starvation begins below load 0.05.";
    }
    if (busy.criticalLoad() == null) {
      return load + ".";
    }
    return load
        + (urgency() == VerdictRow.Urgency.NOW
            ? ", and starvation begins at load "
            : ", and starvation begins only at load ")
        + Words.fixed(busy.criticalLoad(), 2)
        + ".";
  }

  private String why() {
    PlacementRow row = atRisk().get(atRisk().size() - 1);
    String where =
        row.view() == View.BUSY
            ? "at load " + Words.fixed(requireNonNull(row.load()), 2)
            : "with the published mix of jobs (not with its own)";
    return (row.jobStated() ? "A new job of " : "Its largest job of ")
        + pool.amount(row.jobGpus())
        + " takes "
        + Words.percent(row.ratio())
        + " of the pool; "
        + where
        + " "
        + starvation(row)
        + ", as so much is seldom free at once.";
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
    return pool.safeJob(policy)
        .map(job -> "Admit up to " + job + ".")
        .orElse("No size of job is safe at that load.");
  }

  private String remedies() {
    List<String> remedies = new ArrayList<>();
    RiskSentences.control(atRisk()).ifPresent(remedies::add);
    RiskSentences.clearCapacity(atRisk())
        .ifPresent(
            capacity -> remedies.add("with " + pool.amount(capacity) + " the pool would be clear"));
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
