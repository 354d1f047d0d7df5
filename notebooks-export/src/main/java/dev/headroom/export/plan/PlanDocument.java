package dev.headroom.export.plan;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Figure;
import dev.headroom.export.document.Grid;
import dev.headroom.export.document.WebPage;
import dev.headroom.export.run.EvidenceSection;
import dev.headroom.export.wording.Caveats;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A plan: the answer, the scenarios side by side, and what it rests on. */
public final class PlanDocument {
  public static final String FILE = "plan.html";

  /** The values are the mean, the 95th percentile, and the two ends of its range. */
  record Bar(String scenario, List<BigDecimal> values) {}

  record Bars(List<Bar> bars) {}

  private PlanDocument() {}

  /** Takes the stage's options as the manifest has them. */
  public static String html(PlanSentences plan, JsonNode options) {
    Document page =
        of(plan)
            .item(
                "Every job keeps its real arrival and length. With shorter or longer waits, people"
                    + " would have submitted differently.")
            .caption("Options: " + EvidenceSection.spell(options));
    return WebPage.render("plan", "What if", plan.subject(), page);
  }

  public static Document of(PlanSentences plan) {
    PlanCheckSentences checks = new PlanCheckSentences(plan);
    Document answer = new Document();
    GainsSection gains = new GainsSection(plan);
    if (plan.parts().isEmpty()) {
      plan.answer().forEach(answer::paragraph);
    } else {
      answer.add(gains.answers());
    }
    Document scenarios =
        new Document()
            .heading("The scenarios side by side")
            .figures(
                Stream.of(JobGroup.ADDED, JobGroup.ALL)
                    .filter(group -> !plan.rows(group).isEmpty())
                    .map(group -> bars(plan, group))
                    .toList());
    Document payers =
        new Document()
            .subheading("Who pays")
            .table(
                table(plan, plan.rows().stream().filter(row -> row.band().isBand()).toList())
                    .caption(
                        "The log's own jobs by their share of today's capacity: tiny under 1/64,"
                            + " small under 1/16, medium under 1/4, else large. A + marks a queue"
                            + " that is still growing."));
    return new Document()
        .doubt(plan.parts().isEmpty() ? checks.opening().orElse("") : "")
        .banner(plan.synthetic() ? Caveats.SYNTHETIC : "")
        .section("answer", answer)
        .onPage("", new SizingSection(plan).curves())
        .onPage("", scenarios)
        .table(table(plan, plan.keyRows()).caption(plan.caption()))
        .add(gains.tables())
        .onPage("", gains.tables().isEmpty() ? payers : new Document())
        .add(new MapSection(plan).document())
        .heading("What this rests on")
        .items(checks.evidence())
        .items(plan.warnings());
  }

  private static Figure bars(PlanSentences plan, JobGroup group) {
    Function<PlanRow, Bar> bar =
        row ->
            new Bar(
                row.scenario(),
                Figure.point(
                    row.meanDelayS(),
                    row.p95DelayS(),
                    requireNonNull(row.rangeLowS()),
                    requireNonNull(row.rangeHighS())));
    return new Figure(
        "scenarios",
        group == JobGroup.ADDED ? "The new jobs" : "The log's own jobs",
        "The wait that 95% of them stay within.",
        new Bars(plan.keyRows().stream().filter(row -> row.band() == group).map(bar).toList()),
        null);
  }

  private static Grid<PlanRow> table(PlanSentences plan, List<PlanRow> rows) {
    return new Grid<>(rows)
        .grouped(row -> row.scenario() + ", on " + plan.resource().amount(row.capacityGpus()))
        .text("Scenario", PlanRow::scenario)
        .onPageOnly()
        .text(
            "Jobs",
            row ->
                row.band() == JobGroup.ADDED
                    ? "new"
                    : row.band() == JobGroup.ALL ? "the log's own" : Words.label(row.band()))
        .spelled("Mean wait", PlanRow::meanDelayS, row -> marked(row, row.meanDelayS()))
        .spelled("95% within", PlanRow::p95DelayS, row -> marked(row, row.p95DelayS()))
        .spelled("Its range", PlanRow::rangeHighS, row -> PlanSentences.range(row).orElse(""))
        .amount("Count", PlanRow::jobs)
        .amount(StringUtils.capitalize(plan.resource().plural()), PlanRow::capacityGpus)
        .onPageOnly();
  }

  private static String marked(PlanRow row, double seconds) {
    return Words.duration(seconds) + (row.stillGrowing() ? "+" : "");
  }
}
