package dev.headroom.export.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.plan.PlanAccountRow;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.plan.Scenario;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import dev.headroom.export.document.Item;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Who gains and who pays for a change to a site: in each pool, by size of job and by account. */
record GainsSection(PlanSentences plan) {
  /** For each scenario. */
  private static final int MOST_ACCOUNTS = 8;

  private record Line(String group, String jobs, long count, double before, double after) {}

  /** The figures of one pool in one scenario. */
  private record Answer(PlanSentences pool, PlanRow all) {}

  /** The answer for each pool of a whole site, after any doubt about it. */
  Document answers() {
    Document answers = new Document();
    Map<Boolean, List<PlanSentences>> byTouch =
        plan.parts().stream()
            .collect(
                Collectors.partitioningBy(
                    part -> part.isTouched() || plan.options().changes().isEmpty()));
    List<PlanSentences> touched = requireNonNull(byTouch.get(true));
    touched.forEach(
        part ->
            new PlanCheckSentences(part)
                .opening()
                .ifPresent(doubt -> answers.doubt(part.pools().key().pool() + ": " + doubt)));
    List<Scenario> scenarios = plan.options().scenarios();
    for (Scenario scenario :
        scenarios.subList(Math.min(1, scenarios.size() - 1), scenarios.size())) {
      List<Answer> rows =
          touched.stream()
              .map(part -> new Answer(part, part.row(scenario.label(), JobGroup.ALL).orElseThrow()))
              .toList();
      answers
          .subheading(rows.isEmpty() ? "" : plan.under(scenario.label()))
          .table(
              new Grid<>(rows)
                  .text("Pool", one -> one.all.pool())
                  .spelled(
                      "Mean wait",
                      one -> one.all.meanDelayS(),
                      one ->
                          PlanSentences.fromTo(one.pool.today().meanDelayS(), one.all.meanDelayS()))
                  .text(
                      "Large jobs wait",
                      one ->
                          one.pool
                              .row(scenario.label(), JobGroup.LARGE)
                              .map(
                                  large ->
                                      PlanSentences.fromTo(
                                          one.pool.meanToday(large), large.meanDelayS()))
                              .orElse(""))
                  .spelled(
                      "95% within",
                      one -> one.all.p95DelayS(),
                      one ->
                          PlanSentences.fromTo(one.pool.today().p95DelayS(), one.all.p95DelayS()))
                  .text("Its range", one -> PlanSentences.range(one.all).orElse("")));
    }
    touched.stream()
        .filter(part -> !part.rows(JobGroup.LARGE).isEmpty())
        .forEach(
            part ->
                new PlanCheckSentences(part)
                    .aboutLargeJobs()
                    .ifPresent(doubt -> answers.item(new Item(part.pools().key().pool(), doubt))));
    List<String> same =
        requireNonNull(byTouch.get(false)).stream().map(part -> part.pools().key().pool()).toList();
    return answers.text(
        same.isEmpty() ? "" : "Nothing changes in " + Words.some(same, same.size()) + ".");
  }

  Document tables() {
    if (!plan.options().changesSite() && plan.parts().isEmpty()) {
      return new Document();
    }
    List<Line> sizes = new ArrayList<>();
    for (PlanSentences part :
        plan.parts().isEmpty()
            ? List.of(plan)
            : plan.parts().stream().filter(PlanSentences::isTouched).toList()) {
      part.rows().stream()
          .filter(row -> row.band().isBand() && !row.scenario().equals(Scenario.TODAY.label()))
          .forEach(
              row ->
                  sizes.add(
                      new Line(
                          group(row.pool(), row.scenario()),
                          Words.label(row.band()),
                          row.jobs(),
                          part.meanToday(row),
                          row.meanDelayS())));
    }
    List<PlanAccountRow> accounts = plan.tables().accounts();
    List<Line> mostMoved =
        accounts.stream()
            .collect(
                Collectors.groupingBy(
                    PlanAccountRow::scenario, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .flatMap(
                rows ->
                    rows.stream()
                        .sorted(
                            Comparator.comparingDouble(
                                row ->
                                    -(double) row.jobs()
                                        * Math.abs(row.meanDelayS() - row.meanDelayBeforeS())))
                        .limit(MOST_ACCOUNTS))
            .map(
                row ->
                    new Line(
                        group(
                            plan.pools().isWholeSite() ? "all pools" : row.pool(), row.scenario()),
                        row.account(),
                        row.jobs(),
                        row.meanDelayBeforeS(),
                        row.meanDelayS()))
            .toList();
    Document document = new Document().heading(sizes.isEmpty() ? "" : "Who gains and who pays");
    if (!sizes.isEmpty()) {
      document.table(
          table("Size of job", sizes)
              .caption(
                  "Sizes are shares of a pool: tiny under 1/64, small under 1/16, medium under 1/4,"
                      + " else large."));
    }
    return sizes.isEmpty() || mostMoved.isEmpty()
        ? document
        : document
            .table(table("Account", mostMoved))
            .more(accounts.size() - mostMoved.size(), PlanAccountRow.TABLE);
  }

  private String group(String pool, String scenario) {
    return plan.options().scenarios().size() > 2 ? pool + ", " + scenario : pool;
  }

  private static Grid<Line> table(String jobs, List<Line> lines) {
    return new Grid<>(lines)
        .grouped(Line::group)
        .text("Where", Line::group)
        .onPageOnly()
        .text(jobs, Line::jobs)
        .duration("Mean wait today", Line::before)
        .duration("After the change", Line::after)
        .spelled(
            "Change",
            line -> line.after - line.before,
            line -> Words.change(line.before, line.after))
        .amount("Count", Line::count);
  }
}
