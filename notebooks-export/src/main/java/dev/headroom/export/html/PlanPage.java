package dev.headroom.export.html;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.plan.JobGroup;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.plan.SizingCurveRow;
import dev.headroom.bridge.plan.SizingRow;
import dev.headroom.bridge.plan.Target;
import dev.headroom.bridge.plan.WaitMapRow;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.MapSentences;
import dev.headroom.export.wording.PlanSentences;
import dev.headroom.export.wording.SizingSentences;
import dev.headroom.export.wording.WarrantSentences;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plan as a page. */
public final class PlanPage {
  public static final String FILE = "plan.html";

  /**
   * The values are the mean, the 95th percentile, its least and greatest over draws, and the same
   * with holds dropped.
   */
  record Bar(String scenario, List<BigDecimal> values) {}

  record Bars(boolean holdsKept, List<Bar> bars) {}

  /** Each point is a capacity, the delay, and its least and greatest over draws. */
  record Curve(String name, @Nullable Double answer, List<List<BigDecimal>> points) {}

  record Curves(String unit, String figure, double target, double today, List<Curve> curves) {}

  /**
   * Each cell is a size, a length, the median and the 90th percentile of the delay, and the mean
   * slowdown.
   */
  record Cells(String unit, double maxSlowdown, List<List<BigDecimal>> cells) {}

  /** A chart, and its values for those who cannot see it. */
  record Panel(Figure figure, Grid table) {}

  record Content(
      String pool,
      boolean synthetic,
      String doubt,
      List<String> answer,
      List<Figure> scenarios,
      Grid table,
      Grid bands,
      List<Panel> sizing,
      List<Panel> maps,
      List<String> checks,
      List<String> warnings,
      String options) {}

  private PlanPage() {}

  public static String html(PlanSentences told, JsonNode storedOptions) {
    WarrantSentences warrant = new WarrantSentences(told);
    String pool = Words.printable(told.pools().key().pool());
    return WebPage.render(
        "plan",
        "Headroom plans: " + pool,
        new Content(
            pool,
            told.synthetic(),
            Words.printable(warrant.doubt().orElse("")),
            printable(told.answer()),
            Stream.of(JobGroup.ADDED, JobGroup.ALL)
                .filter(group -> !told.rows(group).isEmpty())
                .map(group -> scenarios(told, group))
                .toList(),
            table(told, told.caption(), told.keyRows()),
            table(
                told,
                "The log's own jobs by their share of today's capacity: tiny under 1/64, small"
                    + " under 1/16, medium under 1/4, else large.",
                told.plan().rows().stream()
                    .filter(row -> row.holds() == told.lead() && row.band().isBand())
                    .toList()),
            told.plan().curve().stream()
                .map(SizingCurveRow::scenario)
                .distinct()
                .map(scenario -> sizing(told, scenario))
                .toList(),
            maps(told),
            printable(warrant.checks()),
            printable(told.warnings()),
            EvidenceSection.spell(storedOptions)));
  }

  private static Figure scenarios(PlanSentences told, JobGroup group) {
    return Figure.of(
        "scenarios",
        group == JobGroup.ADDED ? "The new jobs" : "The log's own jobs",
        "The delay that 95% of them stay within.",
        new Bars(
            told.pools().hasWaits(),
            told.rows(group).stream()
                .map(
                    row ->
                        new Bar(
                            Words.printable(row.scenario()),
                            Figure.point(
                                row.meanDelayS(),
                                row.p95DelayS(),
                                row.p95LowS(),
                                row.p95HighS(),
                                told.withHoldsDropped(row).orElse(row).p95DelayS())))
                .toList()));
  }

  private static Grid table(PlanSentences told, String caption, List<PlanRow> rows) {
    Grid grid = Grid.of(Words.printable(caption), told.headings());
    rows.forEach(
        row ->
            grid.add(
                told.cells(row),
                row.capacityGpus(),
                (double) row.jobs(),
                row.meanDelayS(),
                row.p95DelayS(),
                row.p95HighS(),
                told.withHoldsDropped(row).orElse(row).p95DelayS()));
    return grid;
  }

  private static Panel sizing(PlanSentences told, String scenario) {
    Target target = requireNonNull(told.options().target());
    String figure = Words.label(target.statistic());
    Grid grid =
        Grid.of(
            "Every capacity that was tried.",
            "Holds",
            ">Capacity",
            ">Delay (" + figure + ")",
            ">Best draw",
            ">Worst draw");
    List<Curve> curves = new ArrayList<>();
    for (SizingRow sized :
        told.plan().sizing().stream().filter(row -> row.scenario().equals(scenario)).toList()) {
      String holds = sized.holds() == Holds.KEEP ? "kept" : "dropped";
      List<SizingCurveRow> rows =
          told.plan().curve().stream()
              .filter(row -> row.scenario().equals(scenario) && row.holds() == sized.holds())
              .toList();
      rows.forEach(
          row ->
              grid.add(
                  Grid.text(holds),
                  Grid.number(row.capacityGpus(), Words::amount),
                  Grid.number(row.delayS(), Words::duration),
                  Grid.number(row.delayLowS(), Words::duration),
                  Grid.number(row.delayHighS(), Words::duration)));
      if (!rows.isEmpty()) {
        curves.add(
            new Curve(
                "Holds " + holds,
                sized.capacityGpus(),
                rows.stream()
                    .map(
                        row ->
                            Figure.point(
                                row.capacityGpus(),
                                row.delayS(),
                                row.delayLowS(),
                                row.delayHighS()))
                    .toList()));
      }
    }
    return new Panel(
        Figure.of(
            "sizing",
            Words.printable(scenario) + ": keeping " + new SizingSentences(told).goal(),
            "Each point is a capacity that was replayed. The large marker is the least that meets"
                + " the target.",
            new Curves(
                told.resource().plural(),
                figure,
                target.seconds(),
                told.pools().members().stream().mapToDouble(PoolRow::capacityGpus).sum(),
                curves)),
        grid);
  }

  private static List<Panel> maps(PlanSentences told) {
    MapSentences words = new MapSentences(told);
    List<Panel> panels = new ArrayList<>();
    for (String scenario : words.maps(told.lead()).keySet()) {
      for (Holds holds : told.pools().holds()) {
        List<WaitMapRow> cells = requireNonNull(words.maps(holds).get(scenario));
        Grid grid = Grid.of("The 90th percentile of the delay.", words.headings(cells));
        MapSentences.bySize(cells)
            .forEach(
                size ->
                    grid.add(
                        MapSentences.cells(size),
                        DoubleStream.concat(
                                DoubleStream.of(size.get(0).gpus()),
                                size.stream().mapToDouble(WaitMapRow::p90DelayS))
                            .toArray()));
        panels.add(
            new Panel(
                Figure.of(
                    "waitMap",
                    Words.printable(scenario)
                        + (told.pools().hasWaits()
                            ? ", holds " + (holds == Holds.KEEP ? "kept" : "dropped")
                            : ""),
                    Words.printable(words.caption(scenario, holds))
                        + " A cell in a dark frame is not safe: on average, the job takes over "
                        + Words.amount(told.options().maxSlowdown())
                        + " times its own length to finish.",
                    new Cells(
                        told.resource().plural(),
                        told.options().maxSlowdown(),
                        cells.stream()
                            .map(
                                cell ->
                                    Figure.point(
                                        cell.gpus(),
                                        cell.lengthS(),
                                        cell.p50DelayS(),
                                        cell.p90DelayS(),
                                        cell.meanSlowdown(),
                                        MapSentences.isCutShort(cell) ? 1 : 0))
                            .toList())),
                grid));
      }
    }
    return panels;
  }

  private static List<String> printable(List<String> sentences) {
    return sentences.stream().map(Words::printable).toList();
  }
}
