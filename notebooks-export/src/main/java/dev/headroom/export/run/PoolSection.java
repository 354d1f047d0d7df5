package dev.headroom.export.run;

import dev.headroom.analysis.causes.IdleTimelineRow;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.walk.TimelineRow;
import dev.headroom.bridge.place.AlphaRow;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.data.table.Millis;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Figure;
import dev.headroom.export.document.Grid;
import dev.headroom.export.document.Item;
import dev.headroom.export.wording.Caveats;
import dev.headroom.export.wording.Outlook;
import dev.headroom.export.wording.PolicyWords;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.ReplaySentences;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.SchedulerSentences;
import dev.headroom.export.wording.WaitSentences;
import dev.headroom.ingest.record.LogPeriod;
import dev.headroom.ingest.tables.TraceRow;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The evidence on one pool. */
record PoolSection(Results results, PoolResult pool) {
  /**
   * Each point is a time from {@code startMs} on, the mean and the peak in use, and the peak of
   * jobs.
   */
  record Timeline(
      String unit, double capacity, long startMs, long endMs, List<List<BigDecimal>> points) {}

  /** Each point is a ratio, alpha and the growth of the backlog. */
  record AlphaCurve(String view, String policy, List<List<BigDecimal>> points) {}

  record Alphas(double line, double ratio, List<AlphaCurve> curves) {}

  /** The line that shows while the section is folded. */
  Item summary() {
    PoolRow row = pool.row();
    return new Item(
        pool.name(),
        "",
        pool.status().words(),
        pool.status().style(),
        Words.count(row.jobs(), "job")
            + ", "
            + pool.amount(row.capacityGpus())
            + (pool.isCapacityInferred() ? " (estimated)" : "")
            + ", "
            + Words.share(pool.shareInUse())
            + " in use");
  }

  Document body(List<TimelineRow> timeline, List<IdleTimelineRow> states, List<AlphaRow> probes) {
    Document body =
        new Document()
            .paragraph(WaitSentences.of(pool).orElse(""))
            .paragraph(SchedulerSentences.ofSiteScheduler(results, pool))
            .section("causes", CausesSection.of(pool, Integer.MAX_VALUE));
    for (String policy : results.placedPolicies()) {
      Outlook outlook = new Outlook(pool, policy);
      body.subheading(PolicyWords.premise(policy) + ": " + outlook.label())
          .items(outlook.inFull())
          .items(new RiskSection(results, policy).doubts(pool));
    }
    List<Figure> figures = new ArrayList<>(WaitsSection.figures(pool));
    Stream.of(
            StatesFigure.of(pool, states),
            timeline(timeline),
            alphas(probes),
            ReplaySection.chart(results, pool))
        .flatMap(Optional::stream)
        .forEach(figures::add);
    Document notes = new Document().items(WaitSentences.caveats(pool)).items(Caveats.of(pool));
    for (PlacementRow row : pool.placements()) {
      if (!pool.describe(row).isEmpty() && pool.verdict(row.policy()) != Verdict.NOT_PLACED) {
        notes.item(
            StringUtils.capitalize(Words.label(row.view()))
                + " view, "
                + row.policy()
                + ": "
                + pool.describe(row));
      }
    }
    return body.subheading(
            pool.replays().isEmpty() ? "" : "Its own jobs, replayed with other schedulers")
        .paragraph(ReplaySentences.of(pool).orElse(""))
        .section("schedulers", new Document().table(ReplaySection.table(pool)))
        .figures(figures)
        .section("notes", notes);
  }

  private Optional<Figure> timeline(List<TimelineRow> rows) {
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    TraceRow trace = pool.trace();
    long start = rows.get(0).fromMs();
    Grid<TimelineRow> values =
        new Grid<>(rows)
            .spelled(
                "From", row -> row.fromMs() - start, row -> instant(trace.shownMs(row.fromMs())))
            .number("Mean in use", TimelineRow::meanGpus, gpus -> Words.significant(gpus, 3))
            .amount("Peak in use", TimelineRow::peakGpus)
            .amount("Peak of jobs", TimelineRow::peakJobs);
    return Optional.of(
        new Figure(
            "usage",
            "Use over time",
            "Each step shows the peak of its stretch of time, so no peak is lost.",
            new Timeline(
                trace.resource().plural(),
                pool.row().capacityGpus(),
                trace.shownMs(start),
                trace.shownMs(rows.get(rows.size() - 1).toMs()),
                values.points()),
            values));
  }

  static String instant(long millis) {
    return millis < LogPeriod.FIRST_DATE_MILLIS
        ? Words.amount(Millis.toSeconds(millis)) + " s"
        : Instant.ofEpochMilli(millis).truncatedTo(ChronoUnit.SECONDS).toString();
  }

  private Optional<Figure> alphas(List<AlphaRow> probes) {
    List<AlphaRow> rows =
        probes.stream().filter(probe -> probe.search() == AlphaRow.Search.RATIO).toList();
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    List<AlphaCurve> curves =
        rows.stream()
            .collect(
                Collectors.groupingBy(
                    row -> List.of(row.policy(), row.view()),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values()
            .stream()
            .map(
                own ->
                    new AlphaCurve(
                        Words.label(own.get(0).view()),
                        own.get(0).policy(),
                        alphaValues(own).points()))
            .toList();
    return Optional.of(
        new Figure(
            "alpha",
            "Where starvation begins",
            "Alpha is near 0 where the tested job keeps up, and near 1 where its wait keeps"
                + " growing. The boundary is where it crosses the line.",
            new Alphas(
                results.placing().orElseThrow().alphaLine(),
                pool.placements().get(0).ratio(),
                curves),
            alphaValues(rows)));
  }

  private static Grid<AlphaRow> alphaValues(List<AlphaRow> rows) {
    return new Grid<>(rows)
        .text("Policy and view", row -> row.policy() + ", " + Words.label(row.view()))
        .fixed("Ratio", AlphaRow::ratio, 2)
        .fixed("Alpha", AlphaRow::alpha, 2)
        .fixed("Growth of the backlog", AlphaRow::backlogGrowth, 2);
  }
}
