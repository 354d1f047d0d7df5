package dev.headroom.export.run;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.waits.Band;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Figure;
import dev.headroom.export.document.Grid;
import dev.headroom.export.document.Item;
import dev.headroom.export.wording.CauseShares;
import dev.headroom.export.wording.CauseWords;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.SchedulerSentences;
import dev.headroom.export.wording.WaitSentences;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** What the log itself shows of the pools' waits. */
final class WaitsSection {
  /** The values are the jobs that started, and their waiting in seconds under each cause. */
  record Bar(String group, List<BigDecimal> values) {}

  record Bars(String axis, List<String> causes, List<Bar> bars) {}

  private static final int MOST_ACCOUNTS = 10;
  private static final int MOST_CAUSES = 6;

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
    return new Document()
        .section(
            "findings",
            document
                .more(pools.size() - most, WaitRow.TABLE)
                .text(SchedulerSentences.ofSiteScheduler(results)));
  }

  /** Every pool's waits by cause. */
  static Document inFull(Results results, int mostPools) {
    List<PoolResult> walked = WaitSentences.walked(results);
    Document document = findings(results, WaitSentences.notable(results), mostPools);
    if (walked.isEmpty()) {
      return document;
    }
    List<PoolResult> shown = walked.stream().limit(mostPools).toList();
    return document
        .text(WaitSentences.terms(results))
        .add(CausesSection.of(results, mostPools, MOST_CAUSES))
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
    List<WaitRow> accounts = pool.waits().by(WaitRow.By.ACCOUNT);
    List<Figure> figures = new ArrayList<>();
    figures.add(
        figure(
            pool,
            pool.waits().bands(),
            "size",
            "Tiny jobs take under 1/64 of the pool, small ones under 1/16, and medium ones under"
                + " 1/4."));
    if (accounts.size() > 1) {
      figures.add(
          figure(
              pool,
              accounts.stream()
                  .sorted(Comparator.comparingDouble(row -> -row.waitS()))
                  .limit(MOST_ACCOUNTS)
                  .toList(),
              "account",
              accounts.size() > MOST_ACCOUNTS
                  ? "The "
                      + MOST_ACCOUNTS
                      + " of "
                      + Words.count(accounts.size())
                      + " accounts whose jobs waited most in all."
                  : "Those whose jobs waited most in all come first."));
    }
    figures.add(
        figure(
            pool,
            pool.waits().by(WaitRow.By.MONTH),
            "month",
            "Jobs of all sizes that started, in the month of their submission."));
    return figures;
  }

  private static Grid<Line> table(List<PoolResult> pools) {
    List<Line> lines = new ArrayList<>();
    for (PoolResult pool : pools) {
      pool.waits().bands().stream()
          .filter(
              band ->
                  pools.size() == 1
                      || band.group().equals(Band.ALL)
                      || band.group().equals(Band.LARGE.label()))
          .forEach(band -> lines.add(new Line(pool, band)));
    }
    return Findings.table(lines, Line::pool)
        .text("Size of job", line -> line.band().group())
        .amount("Jobs", line -> line.band().jobs() + line.band().neverStartedJobs())
        .duration("p90 wait", line -> line.band().p90WaitS())
        .duration("Longest", line -> line.band().longestWaitS())
        .amount("Starved", line -> line.band().starvedJobs())
        .text(
            "Main cause",
            line ->
                line.pool().waits().shares(line.band()).all().stream()
                    .findFirst()
                    .map(
                        main ->
                            (main.reason().inferred() ? "as if " : "")
                                + CauseWords.name(main.reason().kind()))
                    .orElse(""));
  }

  private static Figure figure(PoolResult pool, List<WaitRow> groups, String axis, String caption) {
    CauseShares all = pool.waits().shares(Band.ALL);
    List<Reason.Kind> causes =
        Arrays.stream(Reason.Kind.values()).filter(kind -> all.of(kind) > 0).toList();
    List<WaitRow> rows = groups.stream().filter(row -> row.jobs() > 0).toList();
    Map<WaitRow, CauseShares> shares =
        rows.stream().collect(Collectors.toMap(row -> row, pool.waits()::shares));
    Grid<WaitRow> values =
        new Grid<>(rows)
            .text(StringUtils.capitalize(axis), WaitRow::group)
            .amount("Jobs", WaitRow::jobs);
    for (Reason.Kind cause : causes) {
      Function<WaitRow, Double> seconds =
          row -> requireNonNull(shares.get(row)).of(cause) * row.waitS();
      values.spelled(
          "Mean wait, " + CauseWords.name(cause),
          seconds::apply,
          row -> Words.duration(seconds.apply(row) / (double) row.jobs()));
    }
    boolean anyInferred = all.all().stream().anyMatch(share -> share.reason().inferred());
    Iterator<List<BigDecimal>> points = values.points().iterator();
    return new Figure(
        "causes",
        "Why jobs waited, by " + axis,
        caption
            + (anyInferred
                ? " Limits or downtime are inferred: the log behaves as if it had them."
                : ""),
        new Bars(
            StringUtils.capitalize(axis),
            causes.stream().map(CauseWords::name).toList(),
            rows.stream().map(row -> new Bar(row.group(), points.next())).toList()),
        values);
  }
}
