package dev.headroom.export.html;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.walk.TimelineRow;
import dev.headroom.bridge.place.AlphaRow;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.View;
import dev.headroom.data.table.Millis;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.Caveats;
import dev.headroom.export.wording.Disagreement;
import dev.headroom.export.wording.Outlook;
import dev.headroom.export.wording.PlainAnswer;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.ReplaySentences;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.SchedulerSentences;
import dev.headroom.export.wording.WaitSentences;
import dev.headroom.ingest.record.LogPeriod;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The evidence on one pool. */
record PoolSection(
    String name,
    String anchor,
    boolean open,
    String style,
    String badge,
    String facts,
    List<String> sentences,
    List<String> warnings,
    Grid schedulers,
    List<Figure> figures) {
  /**
   * Each point is the start of a stretch from {@code startMs} on, the mean and the peak in use, and
   * the peak of jobs.
   */
  record Timeline(
      String unit, double capacity, long startMs, long endMs, List<List<BigDecimal>> points) {}

  /** Each point is a ratio, alpha and the growth of the backlog. */
  record AlphaCurve(String view, String policy, List<List<BigDecimal>> points) {}

  record Alphas(double line, double ratio, List<AlphaCurve> curves) {}

  static PoolSection of(
      Results results,
      PoolResult pool,
      boolean open,
      List<TimelineRow> timeline,
      List<AlphaRow> probes) {
    PoolRow row = pool.row();
    List<String> sentences = new ArrayList<>();
    WaitSentences.of(pool).ifPresent(sentence -> sentences.add("In the log: " + sentence));
    for (String policy : results.placedPolicies()) {
      sentences.add("Under " + policy + ": " + PlainAnswer.of(pool, policy));
      Disagreement.of(pool, policy).ifPresent(sentences::add);
      SchedulerSentences.fidelity(pool, policy).ifPresent(sentences::add);
    }
    ReplaySentences.of(pool).ifPresent(sentence -> sentences.add("Replay: " + sentence));
    Optional<Outlook> worst =
        results.placedPolicies().stream()
            .filter(policy -> pool.verdict(policy) == pool.worstVerdict())
            .findFirst()
            .map(policy -> new Outlook(pool, policy));
    return new PoolSection(
        Words.printable(pool.name()),
        Report.anchor(pool),
        open,
        worst.map(Answer::style).orElse(""),
        worst.map(Outlook::label).orElse(""),
        Words.count(row.jobs(), "job")
            + ", "
            + pool.amount(row.capacityGpus())
            + (pool.isCapacityInferred() ? " (inferred)" : "")
            + ", load "
            + Words.fixed(row.load(), 2),
        sentences.stream().map(Words::printable).toList(),
        Stream.of(WaitSentences.caveats(pool).stream(), Caveats.of(pool).stream(), notes(pool))
            .flatMap(texts -> texts)
            .map(Words::printable)
            .toList(),
        ReplayFigures.table(pool),
        Stream.concat(
                WaitsSection.figures(pool).stream(),
                Stream.of(
                        timeline(pool, timeline),
                        alphas(results, pool, probes),
                        ReplayFigures.chart(results, pool))
                    .flatMap(Optional::stream))
            .toList());
  }

  private static Stream<String> notes(PoolResult pool) {
    return pool.placements().stream()
        .filter(
            row ->
                !pool.describe(row).isEmpty() && pool.verdict(row.policy()) != Verdict.NOT_PLACED)
        .map(
            row ->
                (row.view() == View.MATCHED ? "Matched view" : "Busy view")
                    + ", "
                    + row.policy()
                    + ": "
                    + pool.describe(row));
  }

  private static Optional<Figure> timeline(PoolResult pool, List<TimelineRow> rows) {
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    long start = rows.get(0).fromMs();
    return Optional.of(
        Figure.of(
                "usage",
                "Use over time",
                "Each step shows the peak of its stretch of time, so no peak is lost.",
                new Timeline(
                    pool.trace().resource().plural(),
                    pool.row().capacityGpus(),
                    pool.trace().shownMs(start),
                    pool.trace().shownMs(rows.get(rows.size() - 1).toMs()),
                    rows.stream()
                        .map(
                            row ->
                                Figure.point(
                                    (double) (row.fromMs() - start),
                                    row.meanGpus(),
                                    row.peakGpus(),
                                    (double) row.peakJobs()))
                        .toList()))
            .withValues(
                List.of("From", "Mean in use", "Peak in use", "Peak of jobs"),
                rows.stream()
                    .map(
                        row ->
                            List.of(
                                instant(pool.trace().shownMs(row.fromMs())),
                                Words.significant(row.meanGpus(), 3),
                                Words.amount(row.peakGpus()),
                                Words.count(row.peakJobs())))));
  }

  private static String instant(long millis) {
    return millis < LogPeriod.FIRST_DATE_MILLIS
        ? Words.amount(Millis.toSeconds(millis)) + " s"
        : Instant.ofEpochMilli(millis).truncatedTo(ChronoUnit.SECONDS).toString();
  }

  private static Optional<Figure> alphas(Results results, PoolResult pool, List<AlphaRow> probes) {
    List<AlphaCurve> curves = new ArrayList<>();
    for (PlacementRow placed : pool.placements()) {
      List<List<BigDecimal>> points =
          probes.stream()
              .filter(
                  probe ->
                      probe.search() == AlphaRow.Search.RATIO
                          && probe.view() == placed.view()
                          && probe.policy().equals(placed.policy()))
              .map(probe -> Figure.point(probe.ratio(), probe.alpha(), probe.backlogGrowth()))
              .toList();
      if (!points.isEmpty()) {
        curves.add(new AlphaCurve(Words.label(placed.view()), placed.policy(), points));
      }
    }
    return curves.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Figure.of(
                    "alpha",
                    "Where starvation begins",
                    "Alpha is near 0 where large jobs keep up, and near 1 where their wait grows"
                        + " without end. The boundary is where it crosses the line.",
                    new Alphas(
                        results.placing().orElseThrow().alphaLine(),
                        pool.placements().get(0).ratio(),
                        curves))
                .withValues(
                    List.of("Policy and view", "Ratio", "Alpha", "Growth of the backlog"),
                    curves.stream()
                        .flatMap(
                            curve ->
                                curve.points().stream()
                                    .map(
                                        point ->
                                            Stream.concat(
                                                    Stream.of(curve.policy() + ", " + curve.view()),
                                                    point.stream()
                                                        .map(
                                                            value ->
                                                                Words.fixed(
                                                                    value.doubleValue(), 2)))
                                                .toList()))));
  }
}
