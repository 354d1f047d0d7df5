package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.explain.ComparisonRow;
import dev.headroom.data.user.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How the two policies of an explanation compare on jobs that it did not use. */
public record ElsewhereSentences(LossSentences told) {
  public String caption() {
    if (comparisons().isEmpty()) {
      return told.explanation().elsewhere().isEmpty()
          ? "The log has no other stretch to try."
          : "No other stretch of the log holds a large job, so there is nothing to compare. Try"
              + " --metric mean-delay, or a longer log.";
    }
    if (comparisons().get(0).name().startsWith(ComparisonRow.SHUFFLE)) {
      return "The log is too short to cut, so each row has its jobs in another order, at the same"
          + " submit times. A difference above 0 is a loss for "
          + told.explanation().loss().policy()
          + ".";
    }
    return "Each row is replayed from an empty pool, on jobs that are not those of the loss above."
        + " A difference above 0 is a loss for "
        + told.explanation().loss().policy()
        + "."
        + leftOut();
  }

  /** The other stretches or seeds that have the metric. */
  public List<ComparisonRow> comparisons() {
    return told.explanation().elsewhere().stream().filter(row -> row.lossS() != null).toList();
  }

  public String[] headings() {
    List<String> headings = new ArrayList<>(List.of("Jobs of"));
    if (comparesStretches()) {
      headings.addAll(List.of("From", "To"));
    }
    headings.addAll(
        List.of(
            ">Jobs",
            ">Large",
            ">" + told.explanation().loss().policy(),
            ">" + told.explanation().loss().baseline(),
            ">Difference"));
    return headings.toArray(String[]::new);
  }

  /**
   * The cells of a comparison: its name, from and to if it is a stretch of the log, jobs, large
   * jobs, both figures and their difference.
   */
  public List<String> cells(ComparisonRow row) {
    List<String> cells = new ArrayList<>(List.of(row.name()));
    if (comparesStretches()) {
      cells.addAll(List.of(told.time(row.fromS()), told.time(row.toS())));
    }
    cells.addAll(List.of(Words.count(row.jobs()), Words.count(row.largeJobs())));
    Stream.of(row.policyS(), row.baselineS(), row.lossS())
        .forEach(seconds -> cells.add(told.span(requireNonNull(seconds))));
    return cells;
  }

  private String leftOut() {
    int count = told.explanation().elsewhere().size() - comparisons().size();
    return count == 0
        ? ""
        : " Left out, for holding no large job: "
            + count
            + " of "
            + told.explanation().elsewhere().size()
            + ".";
  }

  /** Whether the rows are parts of the log. Seeds and shuffles have no dates of their own. */
  private boolean comparesStretches() {
    return comparisons().stream().anyMatch(row -> row.name().startsWith(ComparisonRow.STRETCH));
  }
}
