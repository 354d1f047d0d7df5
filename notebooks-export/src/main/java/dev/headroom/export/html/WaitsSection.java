package dev.headroom.export.html;

import dev.headroom.analysis.waits.Cause;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.WaitSentences;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** What the log itself shows of each pool, for the top of the report. */
record WaitsSection(String headline, String terms, List<Answer.Finding> findings, String rest) {
  private static final int MOST_FINDINGS = 3;

  /** The values are the jobs that started, and their waiting in seconds under each cause. */
  record Bar(String group, List<BigDecimal> values) {}

  record Bars(String axis, List<String> causes, List<String> meanings, List<Bar> bars) {}

  static WaitsSection of(Results results) {
    List<PoolResult> walked = WaitSentences.walked(results);
    List<PoolResult> told = WaitSentences.notable(results).stream().limit(MOST_FINDINGS).toList();
    return new WaitsSection(
        WaitSentences.headline(results),
        walked.isEmpty() ? "" : WaitSentences.terms(results),
        told.stream()
            .map(
                pool ->
                    new Answer.Finding(
                        Words.printable(pool.shortName()),
                        Report.anchor(pool),
                        pool.waits().hasStarvedLargeJobs() ? "starving" : "",
                        pool.waits().hasStarvedLargeJobs() ? "starving" : "",
                        Words.printable(
                            WaitSentences.of(pool).orElseThrow()
                                + " "
                                + String.join(" ", WaitSentences.ownCaveats(pool)))))
            .toList(),
        walked.size() > told.size()
            ? "Pool by pool, below, says why the jobs of each pool waited."
            : "");
  }

  /** None if no job of the pool waited. */
  static List<Figure> figures(PoolResult pool) {
    if (pool.waits().all().filter(all -> all.waitS() > 0).isEmpty()) {
      return List.of();
    }
    List<Cause> causes = WaitSentences.causes(List.of(pool));
    return List.of(
        figure(
            "Why jobs waited, by size",
            "Tiny jobs take under 1/64 of the pool, small ones under 1/16, and medium ones under"
                + " 1/4.",
            "Band of size",
            pool.waits().by(WaitRow.By.BAND),
            causes),
        figure(
            "Why jobs waited, by month",
            "Jobs of all sizes that started, in the month of their submission. They waited while "
                + causes.stream()
                    .map(cause -> WaitSentences.meaning(cause) + " (" + Words.label(cause) + ")")
                    .collect(Collectors.joining("; "))
                + ".",
            "Month",
            pool.waits().by(WaitRow.By.MONTH),
            causes));
  }

  private static Figure figure(
      String title, String caption, String axis, List<WaitRow> rows, List<Cause> causes) {
    return Figure.of(
            "causes",
            title,
            caption,
            new Bars(
                axis,
                causes.stream().map(Words::label).toList(),
                causes.stream().map(WaitSentences::meaning).toList(),
                rows.stream()
                    .filter(row -> row.jobs() > 0)
                    .map(
                        row ->
                            new Bar(
                                row.group(),
                                Figure.point(
                                    DoubleStream.concat(
                                            DoubleStream.of((double) row.jobs()),
                                            causes.stream().mapToDouble(row::seconds))
                                        .toArray())))
                    .toList()))
        .withValues(
            Stream.concat(
                    Stream.of(axis, "Jobs"),
                    causes.stream().map(cause -> "Mean wait, " + Words.label(cause)))
                .toList(),
            rows.stream()
                .filter(row -> row.jobs() > 0)
                .map(
                    row ->
                        Stream.concat(
                                Stream.of(row.group(), Words.count(row.jobs())),
                                causes.stream()
                                    .map(
                                        cause ->
                                            Words.duration(
                                                row.seconds(cause) / (double) row.jobs())))
                            .toList()));
  }
}
