package dev.headroom.export.html;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.bridge.explain.AccountingRow;
import dev.headroom.bridge.explain.ComparisonRow;
import dev.headroom.bridge.explain.DecisionRow;
import dev.headroom.bridge.explain.Explanation;
import dev.headroom.bridge.explain.InterventionRow;
import dev.headroom.bridge.explain.LossRow;
import dev.headroom.bridge.explain.OccupancyRow;
import dev.headroom.data.table.Millis;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.DecisionSentences;
import dev.headroom.export.wording.ElsewhereSentences;
import dev.headroom.export.wording.LossSentences;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An explanation as a page. */
public final class LossPage {
  public static final String FILE = "explain.html";

  /**
   * Each point is the start of a stretch from {@code startMs} on, and what the job, other large
   * jobs and the rest hold.
   */
  record Schedule(
      String unit,
      String job,
      double capacity,
      double need,
      long startMs,
      long endMs,
      long submitMs,
      long jobEndMs,
      @Nullable Long forcedMs,
      List<List<BigDecimal>> points) {}

  /** Each point is a delay and the share of jobs up to it. */
  record Distribution(String policy, List<List<BigDecimal>> points) {}

  record Distributions(List<Distribution> curves) {}

  record Stretches(String policy, String baseline, List<ComparisonRow> rows) {}

  record Content(
      String headline,
      String trace,
      boolean synthetic,
      List<String> loss,
      String shape,
      List<Figure> schedules,
      List<Figure> distributions,
      Grid accounting,
      String job,
      Grid decisions,
      List<String> intervention,
      Grid interventions,
      List<String> alternatives,
      String elsewhere,
      List<Figure> differences,
      Grid stretches,
      List<Figure> phases,
      Grid candidates,
      String options) {}

  private LossPage() {}

  public static String html(LossSentences told, JsonNode storedOptions) {
    Explanation explanation = told.explanation();
    LossRow loss = explanation.loss();

    ElsewhereSentences elsewhere = new ElsewhereSentences(told);
    String headline = Words.printable(told.headline());
    return WebPage.render(
        "explain",
        headline,
        new Content(
            headline,
            Words.printable(loss.trace()),
            told.trace().synthetic(),
            told.loss(),
            told.shape(),
            List.of(
                schedule(told, loss.policy(), loss.jobDelayS()),
                schedule(told, loss.baseline(), loss.jobBaselineDelayS())),
            List.of(distributions(told, false), distributions(told, true)),
            accounting(told),
            Words.printable(told.job()),
            decisions(told),
            told.intervention().stream().map(Words::printable).toList(),
            interventions(told),
            told.alternatives(),
            elsewhere.caption(),
            elsewhere.comparisons().isEmpty()
                ? List.of()
                : List.of(
                    Figure.of(
                        "pairs",
                        "Both policies on other jobs",
                        "",
                        new Stretches(loss.policy(), loss.baseline(), elsewhere.comparisons()))),
            stretches(told, elsewhere),
            NodeFigures.timelines(told),
            NodeFigures.candidates(told),
            EvidenceSection.spell(storedOptions)));
  }

  private static Figure schedule(LossSentences told, String policy, double delay) {
    LossRow loss = told.explanation().loss();
    List<OccupancyRow> rows =
        told.explanation().occupancy().stream().filter(row -> row.policy().equals(policy)).toList();
    double start = rows.get(0).fromS();
    return Figure.of(
            "schedule",
            "Under " + policy + ", the job is delayed " + told.span(delay),
            policy.equals(loss.baseline())
                ? "Each step is the mean of its stretch of time. The job fits only when the others"
                    + " hold no more than the dashed line."
                : "",
            new Schedule(
                told.trace().resource().plural(),
                Words.printable(loss.jobId()),
                loss.capacityGpus(),
                loss.jobGpus(),
                shown(told, start),
                shown(told, rows.get(rows.size() - 1).toS()),
                shown(told, loss.jobSubmitS()),
                shown(told, loss.jobSubmitS() + delay + loss.jobDurationS()),
                told.forced()
                    .filter(best -> policy.equals(loss.policy()))
                    .map(best -> shown(told, best.timeS()))
                    .orElse(null),
                rows.stream()
                    .map(
                        row ->
                            Figure.point(
                                1_000 * (row.fromS() - start),
                                row.jobGpus(),
                                row.largeGpus(),
                                row.smallGpus()))
                    .toList()))
        .withValues(
            List.of("From", "The job", "Other large jobs", "Smaller jobs"),
            rows.stream()
                .map(
                    row ->
                        List.of(
                            told.time(row.fromS()),
                            Words.amount(row.jobGpus()),
                            Words.amount(row.largeGpus()),
                            Words.amount(row.smallGpus()))));
  }

  static long shown(LossSentences told, double seconds) {
    return told.trace().shownMs(Millis.ofSeconds(seconds));
  }

  private static Figure distributions(LossSentences told, boolean large) {
    Explanation explanation = told.explanation();
    return Figure.of(
            "ecdf",
            large ? "Delay of the large jobs" : "Delay of all jobs",
            "",
            new Distributions(
                Stream.of(explanation.loss().policy(), explanation.loss().baseline())
                    .map(
                        policy ->
                            new Distribution(
                                policy,
                                explanation.delayShares().stream()
                                    .filter(
                                        row -> row.policy().equals(policy) && row.large() == large)
                                    .map(row -> Figure.point(row.delayS(), row.share()))
                                    .toList()))
                    .toList()))
        .withValues(
            List.of("Policy", "Delay", "Jobs up to it"),
            explanation.delayShares().stream()
                .filter(row -> row.large() == large)
                .map(
                    row ->
                        List.of(
                            row.policy(), told.span(row.delayS()), Words.percent(row.share()))));
  }

  private static Grid accounting(LossSentences told) {
    Grid grid = Grid.of(told.accountingCaption(), told.accountingHeadings());
    for (AccountingRow row : told.accounts()) {
      grid.add(
          told.cells(row),
          row.computeGpuS(),
          row.overheadGpuS(),
          row.idleWaitingGpuS(),
          row.idleEmptyGpuS(),
          row.totalGpuS());
    }
    return grid;
  }

  private static Grid decisions(LossSentences told) {
    DecisionSentences decisions = new DecisionSentences(told);
    Grid grid =
        Grid.of(
            "The first decisions, the last, and those that were tried. csv/decisions.csv has "
                + Words.count(told.explanation().decisions().size())
                + ". "
                + decisions.legend().orElse(""),
            DecisionSentences.headings());
    for (DecisionRow row : decisions.shown()) {
      grid.add(decisions.cells(row), row.freeGpus(), (double) row.rank(), row.priorityKey());
    }
    return grid;
  }

  private static Grid stretches(LossSentences told, ElsewhereSentences elsewhere) {
    Grid grid =
        Grid.of(
            "Every paired difference in " + told.explanation().loss().metric().words() + ".",
            elsewhere.headings());
    for (ComparisonRow row : elsewhere.comparisons()) {
      grid.add(
          elsewhere.cells(row),
          (double) row.jobs(),
          (double) row.largeJobs(),
          Objects.requireNonNull(row.policyS()),
          Objects.requireNonNull(row.baselineS()),
          Objects.requireNonNull(row.lossS()));
    }
    return grid;
  }

  private static Grid interventions(LossSentences told) {
    Grid grid =
        Grid.of(
            "Every instant that was tried, the best first.",
            "Forced from",
            "Why this one",
            ">The job's delay",
            ">The metric",
            ">Loss removed",
            ">Unexplained");
    for (InterventionRow row : told.explanation().interventions()) {
      grid.add(
          Grid.text(told.time(row.timeS())),
          Grid.text(row.reason() + (row.node() == null ? "" : " (" + row.node() + ")")),
          Grid.number(row.jobDelayS(), told::span),
          Grid.number(row.metricS(), told::span),
          Grid.number(row.removedS(), told::span),
          Grid.number(row.unexplainedS(), told::span));
    }
    return grid;
  }
}
