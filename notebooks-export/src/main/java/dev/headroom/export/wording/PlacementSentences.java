package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.place.NotPlacedReason;
import dev.headroom.bridge.place.PlaceOptions;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.replay.PolicyWarnings;
import dev.headroom.data.user.Words;
import dev.headroom.simulation.boundary.Horizons;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Says in words what a placement rests on, from the codes and figures in its row. */
public final class PlacementSentences {
  private PlacementSentences() {}

  public static String of(PlacementRow row, PoolRow pool, PlaceOptions options) {
    if (row.reason() != null) {
      return whyNotPlaced(row.reason(), row, pool, options);
    }
    if (row.jobFate() == null) {
      // A row without its codes has only its stored sentences.
      return row.note();
    }
    List<String> sentences = new ArrayList<>();
    ownJob(row).ifPresent(sentences::add);
    sentences.addAll(SearchSentences.of(row.searchFindings()));
    if (Objects.equals(row.mayLeaveGaps(), true)) {
      sentences.add(PolicyWarnings.GAPS);
    }
    if (row.verdict().isAtRisk() && pool.capacitySource() == PoolRow.CapacitySource.PEAK) {
      sentences.add(
          "The capacity of "
              + Words.amount(pool.capacityGpus())
              + " is estimated from peak use; "
              + (row.clearCapacityGpus() == null
                  ? "no larger one that was tried makes the pool clear."
                  : "at " + Words.amount(row.clearCapacityGpus()) + " the pool would be clear."));
    }
    if (row.easyKeepsUp() != null) {
      sentences.add(control(row));
    }
    if (row.criticalLoadOutcome() != null && row.criticalLoad() == null) {
      sentences.add("Critical load: " + CrossingWords.criticalLoad(row) + ".");
    }
    return String.join(" ", sentences);
  }

  private static String whyNotPlaced(
      NotPlacedReason reason, PlacementRow row, PoolRow pool, PlaceOptions options) {
    return switch (reason) {
      case TOO_FEW_JOBS ->
          "Too few jobs: only " + Words.count(pool.jobs()) + ", " + underMinJobs(options);
      case PREEMPTIBLE -> "Its jobs run on GPUs that other partitions take back.";
      case NO_RUNNING_TIME -> "None of its jobs ran for any length of time.";
      case ALL_JOBS_LARGE ->
          "Every job takes at least half of the pool, so there are no smaller ones to starve it.";
      case NO_FEASIBLE_RATIO ->
          "Large jobs are too frequent for the published model at this" + " concurrency.";
      case RESTART_COST_TOO_HIGH ->
          "The restart cost is over 100 times the mean duration of its jobs.";
      case CONCURRENCY_TOO_HIGH ->
          "Too large to simulate: a concurrency of "
              + Words.fixed(requireNonNull(row.reasonValue()), 0)
              + " is above the "
              + Words.count(Horizons.HIGHEST_CONCURRENCY)
              + " that can be simulated.";
      case FREQUENCY_TOO_LOW ->
          "Too large to simulate: a frequency of "
              + Words.significant(requireNonNull(row.reasonValue()), 2)
              + " is below the "
              + Words.significant(Horizons.LOWEST_FREQUENCY, 2)
              + " that can be simulated.";
    };
  }

  /** The same without the pool's own count of jobs, so that small pools can share one line. */
  public static String forSeveral(PlacementRow row, PoolRow pool, PlaceOptions options) {
    return row.reason() == NotPlacedReason.TOO_FEW_JOBS
        ? "Too few jobs: " + underMinJobs(options)
        : of(row, pool, options);
  }

  private static String underMinJobs(PlaceOptions options) {
    return "under " + Words.count(options.minJobs()) + " (--min-jobs).";
  }

  private static Optional<String> ownJob(PlacementRow row) {
    if (row.jobFate() == PlacementRow.JobFate.INFEASIBLE) {
      return Optional.of(
          row.ratio() > 1
              ? "The job is larger than the capacity, and could never run."
              : "The job itself could not be simulated: large jobs are too frequent for the"
                  + " published model at this concurrency.");
    }
    return Optional.of("A somewhat smaller job starves, though one of this very size keeps up.")
        .filter(
            text ->
                row.verdict() == Verdict.PAST && row.jobFate() == PlacementRow.JobFate.KEEPS_UP);
  }

  /** What became of the job under easy, where that was simulated. */
  static String control(PlacementRow row) {
    if (Objects.equals(row.easyKeepsUp(), false)) {
      return "With backfilling (easy) its wait keeps growing too: these sizes cannot be packed at"
          + " this load.";
    }
    if (Objects.equals(row.easyAvoidsHarm(), true)) {
      return "Backfilling (easy) would avoid the harm.";
    }
    return "With backfilling (easy) it would not starve"
        + (row.easySlowdown() == null
            ? "."
            : ", but take "
                + Words.fixed(row.easySlowdown(), 1)
                + " times its own length to finish.");
  }
}
