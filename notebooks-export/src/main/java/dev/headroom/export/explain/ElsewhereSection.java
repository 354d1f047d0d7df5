package dev.headroom.export.explain;

import dev.headroom.bridge.explain.ComparisonRow;
import dev.headroom.bridge.explain.LossRow;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Figure;
import dev.headroom.export.document.Grid;
import java.util.List;

/** How the two policies of an explanation compare on jobs that it did not use. */
record ElsewhereSection(LossSentences words) {
  record Pairs(String policy, String baseline, List<ComparisonRow> rows) {}

  Document document() {
    LossRow loss = words.explanation().loss();
    List<ComparisonRow> all = words.explanation().elsewhere();
    List<ComparisonRow> rows = all.stream().filter(row -> row.lossS() != null).toList();
    Document document = new Document().heading("Does it hold elsewhere?");
    if (rows.isEmpty()) {
      return document.text(
          all.isEmpty()
              ? "The log has no other stretch to try."
              : "No other stretch of the log has one of the largest jobs, so there is nothing to"
                  + " compare. Try --metric mean-delay, or a longer log.");
    }
    return document
        .text(
            rows.get(0).name().startsWith(ComparisonRow.SHUFFLE)
                ? "The log is too short to cut, so each row has its jobs in another order, at the"
                    + " same submit times."
                : "Each row is replayed from an empty pool, on jobs that are not those of the loss"
                    + " above.")
        .text(
            rows.size() == all.size()
                ? ""
                : "Left out, for having none of the largest jobs: "
                    + (all.size() - rows.size())
                    + " of "
                    + all.size()
                    + ".")
        .figure(
            new Figure(
                "pairs",
                "Both policies on other jobs",
                "",
                new Pairs(loss.policy(), loss.baseline(), rows),
                null))
        .table(table(loss, rows));
  }

  private Grid<ComparisonRow> table(LossRow loss, List<ComparisonRow> rows) {
    Grid<ComparisonRow> grid =
        new Grid<>(rows)
            .caption(
                "The figures are "
                    + loss.metric().words()
                    + ". A difference above 0 is a loss for "
                    + loss.policy()
                    + ".")
            .text("Jobs of", ComparisonRow::name);
    // Seeds and shuffles have no dates of their own.
    if (rows.stream().anyMatch(row -> row.name().startsWith(ComparisonRow.STRETCH))) {
      grid.text("From", row -> words.time(row.fromS())).text("To", row -> words.time(row.toS()));
    }
    return grid.amount("Jobs", ComparisonRow::jobs)
        .amount("Largest", ComparisonRow::largeJobs)
        .number(loss.policy(), ComparisonRow::policyS, words::span)
        .number(loss.baseline(), ComparisonRow::baselineS, words::span)
        .number("Difference", ComparisonRow::lossS, words::span);
  }
}
