package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.place.View;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.Timing;
import dev.headroom.simulation.boundary.Crossing;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The answer, in plain sentences. */
public final class RiskSentences {
  private RiskSentences() {}

  /** One line on the whole run under a policy. */
  public static String headline(Results results, String policy) {
    long placed =
        results.pools().stream().filter(pool -> pool.verdict(policy) != Verdict.NOT_PLACED).count();
    long atRisk = results.pools().stream().filter(pool -> pool.verdict(policy).isAtRisk()).count();
    if (placed == 0) {
      return "No pool could be placed under " + policy + ".";
    }
    if (atRisk == 0) {
      return "Under "
          + policy
          + ", "
          + (placed == 1
              ? "the one pool that was placed is not"
              : "none of the " + Words.count(placed) + " pools that were placed is")
          + " at risk of starving its largest job.";
    }
    if (placed == 1) {
      return "Under "
          + policy
          + ", the one pool that was placed is at risk of starving its largest job.";
    }
    return "Under "
        + policy
        + ", "
        + Words.count(atRisk)
        + " of "
        + Words.count(placed, "placed pool")
        + (atRisk == 1
            ? " is at risk of starving its largest job."
            : " are at risk of starving their largest job.");
  }

  /** For a pool at risk: the policy, the largest safe job, and what the verdict rests on. */
  public static Optional<String> of(PoolResult pool, String policy) {
    List<PlacementRow> atRisk =
        pool.placements().stream()
            .filter(row -> row.policy().equals(policy) && row.verdict().isAtRisk())
            .toList();
    if (atRisk.isEmpty()) {
      return Optional.empty();
    }
    PlacementRow last = atRisk.get(atRisk.size() - 1);
    String job =
        (last.jobStated() ? "a new job" : "its largest job")
            + " ("
            + pool.amount(last.jobGpus())
            + ")";
    return Optional.of(
        "Under "
            + policy
            + ", "
            + job
            + " is "
            + where(atRisk)
            + "; "
            + advice(pool, policy)
            + "; this rests on "
            + basis(pool, atRisk)
            + control(atRisk).map(text -> "; " + text).orElse("")
            + "."
            + (pool.verdictRow(policy)
                    .filter(row -> row.urgency() == VerdictRow.Urgency.NOW)
                    .isPresent()
                ? " Its measured load has already reached the critical load."
                : ""));
  }

  /** The pool's load beside the load at which its job would reach the boundary. */
  public static Optional<String> headroom(PoolResult pool, String policy) {
    return pool.placement(policy, View.BUSY)
        .filter(busy -> busy.criticalLoadOutcome() != null)
        .map(
            busy ->
                "It runs at load "
                    + Words.fixed(pool.row().load(), 2)
                    + (busy.criticalLoadOutcome() == Crossing.Outcome.NONE
                        ? ", and no load up to 0.95 would starve the job."
                        : ", and starvation begins at load " + criticalLoad(busy, true) + "."));
  }

  public static String criticalLoad(PlacementRow busy, boolean withInterval) {
    if (busy.criticalLoad() != null) {
      return Words.fixed(busy.criticalLoad(), 2)
          + (withInterval ? interval(busy.criticalLoadLow(), busy.criticalLoadHigh()) : "");
    }
    return busy.criticalLoadOutcome() == null
        ? ""
        : busy.criticalLoadOutcome() == Crossing.Outcome.NONE ? "none up to 0.95" : "under 0.05";
  }

  public static String boundary(PlacementRow row) {
    return boundary(row.boundaryOutcome(), row.boundary(), row.boundaryLow(), row.boundaryHigh());
  }

  public static String boundary(
      Crossing.@Nullable Outcome outcome,
      @Nullable Double value,
      @Nullable Double low,
      @Nullable Double high) {
    if (value != null) {
      return Words.fixed(value, 2) + interval(low, high);
    }
    return outcome == null ? "" : outcome == Crossing.Outcome.NONE ? "none" : "below range";
  }

  private static String interval(@Nullable Double low, @Nullable Double high) {
    return " ("
        + Words.fixed(requireNonNull(low), 2)
        + "-"
        + Words.fixed(requireNonNull(high), 2)
        + ")";
  }

  private static String where(List<PlacementRow> atRisk) {
    if (atRisk.size() > 1 && atRisk.get(0).verdict() == atRisk.get(1).verdict()) {
      return Words.label(atRisk.get(0).verdict()) + " the boundary in both views";
    }
    return atRisk.stream()
        .map(
            row ->
                Words.label(row.verdict())
                    + " the boundary "
                    + (row.view() == View.BUSY ? "once the pool is busy" : "in the matched view"))
        .collect(Collectors.joining(", and "));
  }

  private static String advice(PoolResult pool, String policy) {
    return pool.safeJob(policy)
        .map(job -> "the largest job that it can safely take is " + job)
        .orElse("no size of job is safe at that load");
  }

  private static String basis(PoolResult pool, List<PlacementRow> atRisk) {
    List<String> parts = new ArrayList<>();
    if (!atRisk.get(0).jobStated()) {
      parts.add(
          Words.count(pool.row().jobsAtMaxRatio(), "job")
              + " of that size in "
              + Words.count(pool.row().jobs()));
    }
    if (atRisk.stream().anyMatch(PlacementRow::frequencyFloored)) {
      parts.add("such jobs being assumed more frequent than they were");
    }
    if (pool.row().timing() == Timing.REQUESTED) {
      parts.add("submit times in place of starts");
    }
    String capacity =
        (pool.isCapacityInferred() ? "an inferred" : "a stated")
            + " capacity of "
            + pool.amount(pool.row().capacityGpus());
    capacity +=
        clearCapacity(atRisk)
            .map(gpus -> " (with " + Words.amount(gpus) + " it would be clear)")
            .orElse("");
    return parts.isEmpty() ? capacity : String.join(", ", parts) + ", and " + capacity;
  }

  /** What became of the job under easy; empty if that was not simulated. */
  static Optional<String> control(List<PlacementRow> atRisk) {
    List<PlacementRow> controls = atRisk.stream().filter(row -> row.easyKeepsUp() != null).toList();
    if (controls.isEmpty()) {
      return Optional.empty();
    }
    if (controls.stream().anyMatch(row -> Objects.equals(row.easyKeepsUp(), false))) {
      return Optional.of("easy diverges too, so these sizes cannot be packed at that load");
    }
    // A folder from release 0.1.0 has no slowdown.
    Optional<String> time =
        controls.stream()
            .map(PlacementRow::easySlowdown)
            .filter(Objects::nonNull)
            .max(Double::compare)
            .map(slowdown -> Words.fixed(slowdown, 1) + " times its own length");
    return Optional.of(
        controls.stream().allMatch(row -> Objects.equals(row.easyAvoidsHarm(), true))
            ? "easy would avoid the harm"
                + time.map(text -> " (the job ends in " + text + ")").orElse("")
            : "easy would keep up"
                + time.map(text -> ", but the job would still take " + text + " to finish")
                    .orElse(""));
  }

  /** A capacity at which each of these views was simulated to be clear. */
  static Optional<Double> clearCapacity(List<PlacementRow> atRisk) {
    return atRisk.stream().anyMatch(row -> row.clearCapacityGpus() == null)
        ? Optional.empty()
        : atRisk.stream().map(row -> requireNonNull(row.clearCapacityGpus())).max(Double::compare);
  }
}
