package dev.headroom.export.explain;

import dev.headroom.bridge.explain.CandidateRow;
import dev.headroom.bridge.explain.DecisionRow;
import dev.headroom.bridge.explain.InterventionRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The decisions at which the job was passed over, its choice of GPUs, and the decisions forced. */
record DecisionSection(LossSentences words) {
  private static final int FIRST_DECISIONS = 3;
  private static final int LONGEST_LIST_OF_JOBS = 30;

  Document document() {
    return new Document()
        .heading(
            words.explanation().decisions().isEmpty() && candidates().isEmpty()
                ? ""
                : "The decisions that matter")
        .table(decisions())
        .table(choice())
        .onPage("", new Document().table(interventions()));
  }

  /** The first few decisions, the last, and those that were forced, in order of time. */
  private Grid<DecisionRow> decisions() {
    List<DecisionRow> all = words.explanation().decisions();
    Set<Double> forced =
        words.explanation().interventions().stream()
            .map(InterventionRow::timeS)
            .collect(Collectors.toSet());
    return new Grid<>(
            IntStream.range(0, all.size())
                .filter(
                    index ->
                        index < FIRST_DECISIONS
                            || index == all.size() - 1
                            || forced.contains(all.get(index).timeS()))
                .mapToObj(all::get)
                .toList())
        .caption(all.isEmpty() ? "" : legend(all))
        .text(
            "Time",
            row ->
                words.time(row.timeS())
                    + (words.forced().filter(best -> best.timeS() == row.timeS()).isPresent()
                        ? " (forced)"
                        : ""))
        .amount("Free", DecisionRow::freeGpus)
        .text("Fits", row -> row.preempted() ? "was running" : row.fits() ? "yes" : "no")
        .spelled(
            "Rank",
            DecisionRow::rank,
            row -> Words.count(row.rank()) + " of " + Words.count(row.rivals()))
        .spelled("Key", DecisionRow::priorityKey, this::key)
        .text("Ran instead (size)", DecisionSection::ranInstead);
  }

  private String legend(List<DecisionRow> all) {
    String unit = all.get(0).keyUnit();
    return "The first decisions, the last, and those that were tried; "
        + DecisionRow.TABLE.csvPath()
        + " has "
        + Words.count(all.size())
        + ". Free counts the "
        + words.trace().resource().plural()
        + " that no other job holds. Rank is the job's place in the policy's order, which puts the"
        + " least key ("
        + (unit.equals(DecisionRow.SUBMIT_TIME_KEY)
            ? "submit time"
            : unit.replaceFirst(" s$", " " + words.unit()))
        + ") first.";
  }

  /** A key that counts seconds is shown as the other times are. */
  private String key(DecisionRow row) {
    return row.keyUnit().equals(DecisionRow.SUBMIT_TIME_KEY)
        ? words.time(row.priorityKey())
        : Words.amount(
            row.priorityKey() / (row.keyUnit().endsWith(" s") ? words.unitSeconds() : 1));
  }

  /** A long list of jobs is summed up. The table of decisions still names the first few. */
  private static String ranInstead(DecisionRow row) {
    if (row.startedJobs() == 0) {
      return "nobody";
    }
    return row.startedJobs() == 1 || row.started().length() <= LONGEST_LIST_OF_JOBS
        ? row.started()
        : Words.count(row.startedJobs(), "job")
            + " ("
            + Words.amount(row.startedGpus())
            + " in all)";
  }

  /**
   * Those of the choice at which the job first started on nodes, the chosen one first. None if
   * there was no other.
   */
  private List<CandidateRow> candidates() {
    List<CandidateRow> all = words.explanation().candidates();
    List<CandidateRow> choice =
        all.stream()
            .filter(row -> row.chosen() && words.explanation().loss().jobId().equals(row.jobId()))
            .limit(1)
            .flatMap(taken -> all.stream().filter(row -> row.choice() == taken.choice()))
            .toList();
    return choice.size() > 1 ? choice : List.of();
  }

  private Grid<CandidateRow> choice() {
    return new Grid<>(candidates())
        .caption(candidates().stream().findFirst().map(this::taken).orElse(""))
        .text("Candidate", row -> row.jobId() == null ? "wait" : "start " + row.jobId())
        .text("Nodes", CandidateRow::nodes)
        .amount("Speed", CandidateRow::speed)
        .text("Model", row -> row.warm() == null ? "" : row.warm() ? "warm" : "cold")
        .number("Would take", CandidateRow::lengthS, words::span)
        .fixed("Score", CandidateRow::score, 3)
        .text("Chosen", row -> row.chosen() ? "yes" : "");
  }

  private String taken(CandidateRow row) {
    return "The choice of GPUs. At "
        + words.time(row.timeS())
        + ", job "
        + row.jobId()
        + " got "
        + row.nodes()
        + (row.score() == null
            ? ". The placement rule has no score; the other rows are the kinds of GPU that were"
                + " free too."
            : ". The policy took the candidate with the best score.");
  }

  private Grid<InterventionRow> interventions() {
    return new Grid<>(words.explanation().interventions())
        .caption("Every instant that was tried, the best first.")
        .text("Forced from", row -> words.time(row.timeS()))
        .text(
            "Why this one",
            row -> row.reason() + (row.node() == null ? "" : " (" + row.node() + ")"))
        .number("The job's delay", InterventionRow::jobDelayS, words::span)
        .number("The metric", InterventionRow::metricS, words::span)
        .number("Loss removed", InterventionRow::removedS, words::span)
        .number("Unexplained", InterventionRow::unexplainedS, words::span);
  }
}
