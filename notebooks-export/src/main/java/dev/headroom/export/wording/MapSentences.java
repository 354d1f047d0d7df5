package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.plan.WaitMapRow;
import dev.headroom.data.user.Words;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the map of size by length says: the safe job for each length. */
public record MapSentences(PlanSentences plan) {
  /** Where more of a cell's probes were cut short, its 90th percentile is too short. */
  private static final double NOTABLE_SHARE_CUT_SHORT = 0.1;

  /** The cells of each scenario, by length and then by size. */
  public Map<String, List<WaitMapRow>> maps() {
    return plan.tables().map().stream()
        .filter(row -> row.holds() == plan.lead())
        .collect(
            Collectors.groupingBy(WaitMapRow::scenario, LinkedHashMap::new, Collectors.toList()));
  }

  /** One for each scenario that was mapped. */
  List<String> answers() {
    return maps().entrySet().stream()
        .map(
            map ->
                plan.under(map.getKey())
                    + ", the largest job that takes at most "
                    + Words.amount(plan.options().maxSlowdown())
                    + " times its own length to finish, on average, is: "
                    + lengths(map.getValue()).stream()
                        .map(
                            length ->
                                safeJob(map.getValue(), length) + " for " + Words.duration(length))
                        .collect(Collectors.joining("; "))
                    + ".")
        .toList();
  }

  public String caption(String scenario) {
    List<WaitMapRow> cells = requireNonNull(maps().get(scenario));
    return plan.under(scenario)
        + ": the delay that one more job stays within 9 times in 10, from "
        + Words.count(cells.get(0).probes())
        + " tries of each size and length."
        + (cells.stream().anyMatch(MapSentences::isCutShort)
            ? " A + marks a job that was often still waiting when its try ended, and whose true"
                + " delay is longer."
            : "");
  }

  public String[] headings(List<WaitMapRow> cells) {
    return Stream.concat(
            Stream.of(">Size, " + plan.resource().plural()),
            lengths(cells).stream().map(length -> ">For " + Words.duration(length)))
        .toArray(String[]::new);
  }

  /** A row for each size. */
  public static Collection<List<WaitMapRow>> bySize(List<WaitMapRow> cells) {
    return cells.stream()
        .collect(Collectors.groupingBy(WaitMapRow::gpus, TreeMap::new, Collectors.toList()))
        .values();
  }

  public static List<String> cells(List<WaitMapRow> ofOneSize) {
    return Stream.concat(
            Stream.of(Words.amount(ofOneSize.get(0).gpus())),
            ofOneSize.stream()
                .map(cell -> Words.duration(cell.p90DelayS()) + (isCutShort(cell) ? "+" : "")))
        .toList();
  }

  private static List<Double> lengths(List<WaitMapRow> cells) {
    return cells.stream().map(WaitMapRow::lengthS).distinct().toList();
  }

  public static boolean isCutShort(WaitMapRow cell) {
    return (double) cell.probesCutShort() > NOTABLE_SHARE_CUT_SHORT * (double) cell.probes();
  }

  /**
   * The largest size up to which every size of the grid is safe. One that was often cut short is
   * not known to be.
   */
  private String safeJob(List<WaitMapRow> cells, double length) {
    return cells.stream()
        .filter(cell -> cell.lengthS() == length)
        .takeWhile(cell -> cell.meanSlowdown() <= plan.options().maxSlowdown() && !isCutShort(cell))
        .reduce((smaller, larger) -> larger)
        .map(cell -> plan.resource().amount(cell.gpus()))
        .orElse("under " + plan.resource().amount(cells.get(0).gpus()));
  }
}
