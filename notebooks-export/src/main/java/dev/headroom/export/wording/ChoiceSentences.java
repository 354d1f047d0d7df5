package dev.headroom.export.wording;

import dev.headroom.bridge.explain.CandidateRow;
import dev.headroom.bridge.explain.Explanation;
import dev.headroom.data.user.Words;
import java.util.List;
import java.util.Objects;

/** The choice of GPUs that started the job of an explanation. */
public record ChoiceSentences(LossSentences told) {
  /**
   * The candidates of the choice at which the job first started, the chosen one first; none unless
   * it ran on nodes.
   */
  public List<CandidateRow> candidates() {
    Explanation explanation = told.explanation();
    return explanation.candidates().stream()
        .filter(row -> row.chosen() && explanation.loss().jobId().equals(row.jobId()))
        .limit(1)
        .flatMap(
            taken ->
                explanation.candidates().stream().filter(row -> row.choice() == taken.choice()))
        .toList();
  }

  /** Only where there are candidates. */
  public String caption() {
    CandidateRow taken = candidates().get(0);
    return "At "
        + told.time(taken.timeS())
        + ", job "
        + taken.jobId()
        + " got "
        + taken.nodes()
        + "."
        + (taken.score() == null
            ? " The placement rule has no score; the other rows are the kinds of GPU that were free"
                + " too."
            : " The policy took the candidate with the best score.");
  }

  public static String[] headings() {
    return new String[] {
      "Candidate", "Nodes", ">Speed", "Model", ">Would take", ">Score", "Chosen"
    };
  }

  public List<String> cells(CandidateRow row) {
    return List.of(
        row.jobId() == null ? "wait" : "start " + row.jobId(),
        Objects.requireNonNullElse(row.nodes(), ""),
        row.speed() == null ? "" : Words.amount(row.speed()),
        row.warm() == null ? "" : row.warm() ? "warm" : "cold",
        row.lengthS() == null ? "" : told.span(row.lengthS()),
        row.score() == null ? "" : Words.fixed(row.score(), 3),
        row.chosen() ? "yes" : "");
  }
}
