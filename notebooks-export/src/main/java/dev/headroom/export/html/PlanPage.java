package dev.headroom.export.html;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.plan.SizingCurveRow;
import dev.headroom.bridge.plan.SizingRow;
import dev.headroom.bridge.plan.Target;
import dev.headroom.bridge.plan.WaitMapRow;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.MapSentences;
import dev.headroom.export.wording.PlanCheckSentences;
import dev.headroom.export.wording.PlanSentences;
import dev.headroom.export.wording.SizingSentences;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plan as a page. */
public final class PlanPage {
  public static final String FILE = "plan.html";

  /** The values are the mean, the 95th percentile, and the two ends of its range. */
  record Bar(String scenario, List<BigDecimal> values) {}

  record Bars(List<Bar> bars) {}

  /** Each point is a capacity, the delay, and the two ends of its range. */
  record Curve(
      String unit,
      String figure,
      double target,
      double today,
      @Nullable Double answer,
      List<List<BigDecimal>> points) {}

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

  public static String html(PlanSentences plan, JsonNode storedOptions) {
    PlanCheckSentences checks = new PlanCheckSentences(plan);
    String pool = Words.printable(plan.pools().key().pool());
    return WebPage.render(
        "plan",
        "Headroom plans: " + pool,
        new Content(
            pool,
            plan.synthetic(),
            Words.printable(checks.opening().orElse("")),
            printable(plan.answer()),
            Stream.of(JobGroup.ADDED, JobGroup.ALL)
                .filter(group -> !plan.rows(group).isEmpty())
                .map(group -> scenarios(plan, group))
                .toList(),
            table(plan, plan.caption(), plan.keyRows()),
            table(
                plan,
                "The log's own jobs by their share of today's capacity: tiny under 1/64, small"
                    + " under 1/16, medium under 1/4, else large. A + marks a queue that is still"
                    + " growing.",
                plan.rows().stream().filter(row -> row.band().isBand()).toList()),
            plan.tables().sizing().stream()
                .filter(sized -> sized.holds() == plan.lead())
                .flatMap(sized -> sizing(plan, sized).stream())
                .toList(),
            maps(plan),
            printable(checks.evidence()),
            printable(plan.warnings()),
            EvidenceSection.spell(storedOptions)));
  }

  private static Figure scenarios(PlanSentences plan, JobGroup group) {
    return Figure.of(
        "scenarios",
        group == JobGroup.ADDED ? "The new jobs" : "The log's own jobs",
        "The delay that 95% of them stay within.",
        new Bars(
            plan.rows(group).stream()
                .map(
                    row ->
                        new Bar(
                            Words.printable(row.scenario()),
                            Figure.point(
                                row.meanDelayS(),
                                row.p95DelayS(),
                                requireNonNull(row.rangeLowS()),
                                requireNonNull(row.rangeHighS()))))
                .toList()));
  }

  private static Grid table(PlanSentences plan, String caption, List<PlanRow> rows) {
    Grid grid = Grid.of(Words.printable(caption), plan.headings());
    rows.forEach(
        row ->
            grid.add(
                plan.cells(row),
                row.capacityGpus(),
                (double) row.jobs(),
                row.meanDelayS(),
                row.p95DelayS(),
                requireNonNull(row.rangeHighS())));
    return grid;
  }

  /** Empty if no capacity was tried, since none could meet the target. */
  private static Optional<Panel> sizing(PlanSentences plan, SizingRow sized) {
    List<SizingCurveRow> rows =
        plan.tables().curve().stream()
            .filter(row -> row.scenario().equals(sized.scenario()) && row.holds() == sized.holds())
            .toList();
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    Target target = requireNonNull(plan.options().target());
    String figure = Words.label(target.statistic());
    Grid grid =
        Grid.of(
            "Every capacity that was tried.",
            ">Capacity",
            ">Delay (" + figure + ")",
            ">Range, from",
            ">Range, to");
    rows.forEach(
        row ->
            grid.add(
                Grid.number(row.capacityGpus(), Words::amount),
                Grid.number(row.delayS(), Words::duration),
                Grid.number(row.delayLowS(), Words::duration),
                Grid.number(row.delayHighS(), Words::duration)));
    Curve curve =
        new Curve(
            plan.resource().plural(),
            figure,
            target.seconds(),
            plan.pools().members().stream().mapToDouble(PoolRow::capacityGpus).sum(),
            sized.capacityGpus(),
            rows.stream()
                .map(
                    row ->
                        Figure.point(
                            row.capacityGpus(), row.delayS(), row.delayLowS(), row.delayHighS()))
                .toList());
    return Optional.of(
        new Panel(
            Figure.of(
                "sizing",
                Words.printable(sized.scenario()) + ": keeping " + new SizingSentences(plan).goal(),
                "Each point is a capacity that was replayed. The large marker is the least that"
                    + " meets the target.",
                curve),
            grid));
  }

  private static List<Panel> maps(PlanSentences plan) {
    MapSentences words = new MapSentences(plan);
    List<Panel> panels = new ArrayList<>();
    for (String scenario : words.maps().keySet()) {
      List<WaitMapRow> cells = requireNonNull(words.maps().get(scenario));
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
                  Words.printable(scenario),
                  Words.printable(words.caption(scenario))
                      + " A cell in a dark frame is not safe: on average, the job takes over "
                      + Words.amount(plan.options().maxSlowdown())
                      + " times its own length to finish.",
                  new Cells(
                      plan.resource().plural(),
                      plan.options().maxSlowdown(),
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
    return panels;
  }

  private static List<String> printable(List<String> sentences) {
    return sentences.stream().map(Words::printable).toList();
  }
}
