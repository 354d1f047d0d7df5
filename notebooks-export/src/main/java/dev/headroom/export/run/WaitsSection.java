package dev.headroom.export.run;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.waits.Band;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Figure;
import dev.headroom.export.document.Grid;
import dev.headroom.export.wording.CauseShares;
import dev.headroom.export.wording.CauseWords;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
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
  /**
   * The values are the jobs that started, their mean wait in seconds, and the share of it that each
   * cause has.
   */
  record Bar(String group, List<BigDecimal> values) {}

  /** The shares are those of the causes in the whole pool. */
  record Bars(List<String> shares, List<String> causes, List<Bar> bars) {}

  private static final int MOST_ACCOUNTS = 10;
  private static final int MOST_CAUSES = 6;

  private record Line(PoolResult pool, WaitRow band) {}

  private WaitsSection() {}

  /** Every pool's waits by cause. */
  static Document inFull(Results results, int mostPools) {
    List<PoolResult> walked = WaitSentences.walked(results);
    if (walked.isEmpty()) {
      return new Document().paragraph(WaitSentences.NO_WAITS);
    }
    Document document = new FirstScreen(results).attention(mostPools);
    List<PoolResult> shown = walked.stream().limit(mostPools).toList();
    return document
        .text(WaitSentences.terms(results))
        .subheading("Large jobs")
        .add(
            Findings.bySentence(shown, pool -> WaitSentences.of(pool).stream().toList(), mostPools))
        .add(CausesSection.of(results, mostPools, MOST_CAUSES))
        .table(table(shown))
        .more(walked.size() - shown.size(), WaitRow.TABLE)
        .add(Findings.bySentence(shown, WaitSentences::caveats, mostPools))
        .add(
            Findings.bySentence(
                results.pools(),
                pool ->
                    walked.contains(pool)
                        ? List.of()
                        : List.of(
                            "It has no recorded waits or is left out by --min-jobs, and so is not"
                                + " assessed."),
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
        .duration("9 in 10 within", line -> line.band().p90WaitS())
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
            .amount("Jobs", WaitRow::jobs)
            .duration("Mean wait", WaitRow::meanWaitS);
    for (Reason.Kind cause : causes) {
      Function<WaitRow, Double> share = row -> requireNonNull(shares.get(row)).of(cause);
      values.spelled(
          StringUtils.capitalize(CauseWords.name(cause)),
          share::apply,
          row -> Words.share(share.apply(row)));
    }
    boolean anyInferred = all.all().stream().anyMatch(share -> share.reason().inferred());
    Iterator<List<BigDecimal>> points = values.points().iterator();
    return new Figure(
        "causes",
        "Why jobs waited, by " + axis,
        "Under each name is its mean wait. "
            + caption
            + (anyInferred
                ? " Limits or outages are inferred: the log behaves as if it had them."
                : ""),
        new Bars(
            causes.stream().map(kind -> Words.share(all.of(kind))).toList(),
            causes.stream().map(CauseWords::name).toList(),
            rows.stream().map(row -> new Bar(row.group(), points.next())).toList()),
        values);
  }
}
