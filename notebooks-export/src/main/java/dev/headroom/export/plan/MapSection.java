package dev.headroom.export.plan;

import dev.headroom.bridge.plan.WaitMapRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Figure;
import dev.headroom.export.document.Grid;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What the map of size by length says: how long one more job waits, and the safe job for each
 * length.
 */
record MapSection(PlanSentences plan) {

  private static final int MOST_TABLES = 2;

  /**
   * Each cell is a size, a length, the median and 90th percentile of the wait, the mean slowdown,
   * and the tries that were cut short. It has a mark if it is unsafe.
   */
  record Cells(String unit, List<List<BigDecimal>> cells, List<String> marks) {}

  /** One for each scenario that was mapped. */
  List<String> answers() {
    return maps().stream()
        .map(
            cells ->
                plan.under(cells.get(0).scenario())
                    + ", one more job is safe up to "
                    + Stream.of(cells.get(0), cells.get(cells.size() - 1))
                        .map(WaitMapRow::lengthS)
                        .distinct()
                        .map(
                            length ->
                                safeJob(cells, length)
                                    + " if it runs for "
                                    + Words.duration(length))
                        .collect(Collectors.joining(", and up to "))
                    + ".")
        .toList();
  }

  Document document() {
    Document document =
        new Document()
            .heading(maps().isEmpty() ? "" : "One more job, by size and length")
            .figures(maps().stream().map(this::figure).toList());
    maps().stream()
        .limit(MOST_TABLES)
        .forEach(
            cells ->
                document
                    .table(table(cells).caption(caption(cells)))
                    .table(
                        new Grid<>(lengths(cells))
                            .text("A job that runs for", Words::duration)
                            .text("Is safe up to", length -> safeJob(cells, length))));
    return document.more(maps().size() - MOST_TABLES, WaitMapRow.TABLE);
  }

  /** The cells of each scenario, by length and then by size. */
  private Collection<List<WaitMapRow>> maps() {
    return plan.tables().map().stream()
        .filter(row -> row.holds() == plan.lead())
        .collect(
            Collectors.groupingBy(WaitMapRow::scenario, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  private String caption(List<WaitMapRow> cells) {
    return plan.under(cells.get(0).scenario())
        + ": the wait that one more job stays within 9 times in 10, from "
        + Words.count(cells.get(0).probes())
        + " tries of each size and length."
        + (cells.stream().anyMatch(cell -> mark(cell).equals("!"))
            ? " A ! marks a job that is not safe: on average it takes over "
                + Words.amount(plan.options().maxSlowdown())
                + " times its own length to finish."
            : "")
        + (cells.stream().anyMatch(WaitMapRow::isCutShort)
            ? " A + marks one that is not safe since it was often still waiting when its try ended;"
                + " its true wait is longer."
            : "");
  }

  /** A row for each size, and a column for each length. */
  private Grid<List<WaitMapRow>> table(List<WaitMapRow> cells) {
    Grid<List<WaitMapRow>> grid =
        new Grid<>(
            cells.stream()
                .collect(Collectors.groupingBy(WaitMapRow::gpus, TreeMap::new, Collectors.toList()))
                .values());
    grid.amount("Size, " + plan.resource().plural(), size -> size.get(0).gpus());
    List<Double> lengths = lengths(cells);
    for (double length : lengths) {
      int index = lengths.indexOf(length);
      grid.spelled(
          "For " + Words.duration(length),
          size -> size.get(index).p90DelayS(),
          size ->
              Words.duration(size.get(index).p90DelayS())
                  + StringUtils.rightPad(mark(size.get(index)), 1));
    }
    return grid;
  }

  private Figure figure(List<WaitMapRow> cells) {
    Function<WaitMapRow, List<BigDecimal>> point =
        cell ->
            Figure.point(
                cell.gpus(),
                cell.lengthS(),
                cell.p50DelayS(),
                cell.p90DelayS(),
                cell.meanSlowdown(),
                (double) cell.probesCutShort());
    return new Figure(
        "waitMap",
        plan.under(cells.get(0).scenario()),
        caption(cells) + " Each cell that is not safe has a dark frame.",
        new Cells(
            plan.resource().plural(),
            cells.stream().map(point).toList(),
            cells.stream().map(this::mark).toList()),
        new Grid<>(cells)
            .amount("Size", WaitMapRow::gpus)
            .duration("Length", WaitMapRow::lengthS)
            .text("Safe", cell -> mark(cell).isEmpty() ? "yes" : "no")
            .duration("Median wait", WaitMapRow::p50DelayS)
            .duration("9 in 10 within", WaitMapRow::p90DelayS)
            .fixed("Times its length", WaitMapRow::meanSlowdown, 1)
            .amount("Tries cut short", WaitMapRow::probesCutShort));
  }

  /** Empty for a cell that is safe. */
  private String mark(WaitMapRow cell) {
    return cell.isCutShort() ? "+" : cell.isSafe(plan.options().maxSlowdown()) ? "" : "!";
  }

  private static List<Double> lengths(List<WaitMapRow> cells) {
    return cells.stream().map(WaitMapRow::lengthS).distinct().toList();
  }

  /**
   * The largest size up to which every size of the grid is safe. One that was often cut short is
   * not known to be.
   */
  private String safeJob(List<WaitMapRow> cells, double length) {
    return cells.stream()
        .filter(cell -> cell.lengthS() == length)
        .takeWhile(cell -> cell.isSafe(plan.options().maxSlowdown()))
        .reduce((smaller, larger) -> larger)
        .map(cell -> plan.resource().amount(cell.gpus()))
        .orElse("under " + plan.resource().amount(cells.get(0).gpus()));
  }
}
