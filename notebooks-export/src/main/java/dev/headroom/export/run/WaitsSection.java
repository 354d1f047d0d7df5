package dev.headroom.export.run;

import dev.headroom.analysis.waits.Band;
import dev.headroom.analysis.waits.Cause;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Figure;
import dev.headroom.export.document.Grid;
import dev.headroom.export.document.Item;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.WaitSentences;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** What the log itself shows of the pools' waits. */
final class WaitsSection {
  /** The values are the jobs that started, and their waiting in seconds under each cause. */
  record Bar(String group, List<BigDecimal> values) {}

  record Bars(String axis, List<String> causes, List<String> meanings, List<Bar> bars) {}

  private record Line(PoolResult pool, WaitRow band) {}

  private WaitsSection() {}

  /** The headline, and a sentence on the first few of some pools. */
  static Document findings(Results results, List<PoolResult> pools, int most) {
    Document document = new Document().headline(WaitSentences.headline(results));
    pools.stream()
        .limit(most)
        .forEach(
            pool ->
                document.item(
                    new Item(
                        pool.shortName(),
                        Findings.anchor(pool),
                        "",
                        pool.waits().hasStarvedLargeJobs() ? "starving" : "",
                        WaitSentences.of(pool).orElseThrow())));
    return new Document().section("findings", document.more(pools.size() - most, WaitRow.TABLE));
  }

  /** Every pool's waits by cause. */
  static Document inFull(Results results, int mostPools) {
    List<PoolResult> walked = WaitSentences.walked(results);
    Document document = findings(results, walked, mostPools);
    if (walked.isEmpty()) {
      return document;
    }
    List<PoolResult> shown = walked.stream().limit(mostPools).toList();
    return document
        .text(WaitSentences.terms(results))
        .table(table(shown))
        .add(Findings.bySentence(shown, WaitSentences::caveats, mostPools))
        .add(
            Findings.bySentence(
                results.pools(),
                pool ->
                    walked.contains(pool)
                        ? List.of()
                        : List.of(
                            "It has no recorded waits or is left out by --min-jobs, and so is not"
                                + " judged."),
                1));
  }

  /** None if no job of the pool waited. */
  static List<Figure> figures(PoolResult pool) {
    if (pool.waits().all().filter(all -> all.waitS() > 0).isEmpty()) {
      return List.of();
    }
    return List.of(
        figure(
            pool,
            WaitRow.By.BAND,
            "size",
            "Tiny jobs take under 1/64 of the pool, small ones under 1/16, and medium ones under"
                + " 1/4."),
        figure(
            pool,
            WaitRow.By.MONTH,
            "month",
            "Jobs of all sizes that started, in the month of their submission. "
                + legend(WaitSentences.causes(List.of(pool)))));
  }

  private static Grid<Line> table(List<PoolResult> pools) {
    List<Line> lines = new ArrayList<>();
    for (PoolResult pool : pools) {
      pool.waits().by(WaitRow.By.BAND).stream()
          .filter(
              band ->
                  pools.size() == 1
                      || band.group().equals(Band.ALL)
                      || band.group().equals(Band.LARGE.label()))
          .forEach(band -> lines.add(new Line(pool, band)));
    }
    List<Cause> causes = WaitSentences.causes(pools);
    Grid<Line> grid =
        Findings.table(lines, Line::pool)
            .caption("Shares of the waiting of the jobs that started. " + legend(causes))
            .text("Band", line -> line.band().group())
            .amount("Jobs", line -> line.band().jobs() + line.band().neverStartedJobs())
            .duration("p90 wait", line -> line.band().p90WaitS())
            .duration("Longest", line -> line.band().longestWaitS());
    for (Cause cause : causes) {
      grid.number(
          name(cause),
          line ->
              line.band().waitS() == 0 ? null : line.band().seconds(cause) / line.band().waitS(),
          share -> Words.fixed(100 * share, 0) + "%");
    }
    return grid.amount("Starved", line -> line.band().starvedJobs());
  }

  private static String legend(List<Cause> causes) {
    return causes.stream()
        .map(cause -> name(cause) + ": " + WaitSentences.meaning(cause) + ".")
        .collect(Collectors.joining(" "));
  }

  private static String name(Cause cause) {
    return StringUtils.capitalize(Words.label(cause));
  }

  private static Figure figure(PoolResult pool, WaitRow.By by, String axis, String caption) {
    List<Cause> causes = WaitSentences.causes(List.of(pool));
    List<WaitRow> rows = pool.waits().by(by).stream().filter(row -> row.jobs() > 0).toList();
    Grid<WaitRow> values =
        new Grid<>(rows)
            .text(StringUtils.capitalize(axis), WaitRow::group)
            .amount("Jobs", WaitRow::jobs);
    for (Cause cause : causes) {
      values.spelled(
          "Mean wait, " + Words.label(cause),
          row -> row.seconds(cause),
          row -> Words.duration(row.seconds(cause) / (double) row.jobs()));
    }
    Iterator<List<BigDecimal>> points = values.points().iterator();
    return new Figure(
        "causes",
        "Why jobs waited, by " + axis,
        caption,
        new Bars(
            StringUtils.capitalize(axis),
            causes.stream().map(Words::label).toList(),
            causes.stream().map(WaitSentences::meaning).toList(),
            rows.stream().map(row -> new Bar(row.group(), points.next())).toList()),
        values);
  }
}
