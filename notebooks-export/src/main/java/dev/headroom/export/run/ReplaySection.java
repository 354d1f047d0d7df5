package dev.headroom.export.run;

import dev.headroom.bridge.replay.ReplayOptions;
import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Figure;
import dev.headroom.export.document.Grid;
import dev.headroom.export.wording.FidelitySentences;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.ReplaySentences;
import dev.headroom.export.wording.Results;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The replays of pools: in sentences, as a table and as a chart. */
final class ReplaySection {
  /** The values are the largest size, the jobs, and the mean, 95th percentile and longest delay. */
  record Delay(String sizes, List<BigDecimal> values) {}

  record Curve(String policy, double capacity, List<Delay> classes) {}

  record Curves(String unit, double capacity, List<Curve> replays) {}

  private ReplaySection() {}

  static Document summary(Results results, List<PoolResult> shown) {
    List<PoolResult> replayed =
        shown.stream().filter(pool -> !pool.replayCapacities().isEmpty()).toList();
    if (replayed.isEmpty()) {
      return new Document()
          .paragraph(
              "No pool was replayed: none has the jobs that --min-jobs asks for, within its"
                  + " capacity.");
    }
    ReplayOptions options = results.options().replaying().orElseThrow();
    Document document =
        new Document()
            .paragraph(
                "Replay of each pool's own arrivals"
                    + (options.caps().under(options.holds()).isEmpty()
                        ? ""
                        : ", with the caps of --max-gpus")
                    + " (every policy and capacity is in csv/replay.csv):");
    for (PoolResult pool : replayed) {
      ReplaySentences.of(pool)
          .or(() -> FidelitySentences.warning(pool, pool.replayedPolicies()))
          .ifPresent(text -> document.item(Findings.about(pool, text)));
    }
    if (replayed.size() == 1
        || replayed.stream().allMatch(pool -> ReplaySentences.of(pool).isEmpty())) {
      replayed.forEach(pool -> document.table(table(pool)));
    }
    return document
        .more(results.pools().size() - shown.size(), ReplayRow.TABLE)
        .paragraph(FidelitySentences.exactEstimates(results).orElse(""));
  }

  /** Each policy beside the log, at the real capacity and at the one that the chart opens with. */
  static Grid<ReplayRow> table(PoolResult pool) {
    double real = pool.row().capacityGpus();
    double telling = ReplaySentences.tellingCapacity(pool).orElse(real);
    List<ReplayRow> rows =
        overAllSizes(pool)
            .filter(row -> row.capacityGpus() == real || row.capacityGpus() == telling)
            .toList();
    UnaryOperator<ReplayRow> largest =
        all -> ReplaySentences.largest(pool.replay(all.policy(), all.capacityGpus()));
    return new Grid<>(rows)
        .caption(
            rows.isEmpty()
                ? ""
                : "Waits in "
                    + pool.shortName()
                    + ", whose largest jobs have "
                    + ReplaySentences.sizes(pool, largest.apply(rows.get(0)))
                    + ". Off by: how many times a replay is from the recorded waits; up to 2 is"
                    + " near."
                    + ReplaySentences.afterPreemption(pool)
                        .replace(" That includes", " The recorded wait includes"))
        .text("Scheduler", ReplayRow::policy)
        .amount("Capacity", ReplayRow::capacityGpus)
        .duration("Mean, all", ReplayRow::meanDelayS)
        .duration("95% within, all", ReplayRow::p95DelayS)
        .onPageOnly()
        .duration("Longest, all", ReplayRow::maxDelayS)
        .onPageOnly()
        .duration("Mean, largest", row -> largest.apply(row).meanDelayS())
        .duration("95% within, largest", row -> largest.apply(row).p95DelayS())
        .onPageOnly()
        .duration("Longest, largest", row -> largest.apply(row).maxDelayS())
        .fixed(
            "Off by",
            row -> row.capacityGpus() == real ? FidelitySentences.gap(pool, row.policy()) : null,
            1);
  }

  static Optional<Figure> chart(Results results, PoolResult pool) {
    OptionalDouble shown = ReplaySentences.tellingCapacity(pool);
    if (shown.isEmpty()) {
      return Optional.empty();
    }
    Function<ReplayRow, Delay> delay =
        row ->
            new Delay(
                ReplaySentences.range(row),
                Figure.point(
                    row.maxGpus(),
                    (double) row.jobs(),
                    row.meanDelayS(),
                    row.p95DelayS(),
                    row.maxDelayS()));
    Function<ReplayRow, Curve> curve =
        all ->
            new Curve(
                all.policy(),
                all.capacityGpus(),
                pool.replay(all.policy(), all.capacityGpus()).stream().skip(1).map(delay).toList());
    return Optional.of(
        new Figure(
            "delays",
            "Replayed wait by size of job",
            "The pool's own arrivals with each scheduler. "
                + (pool.recorded().isEmpty()
                    ? "The log records no waits."
                    : "The dashed line is what the log recorded, at the real capacity.")
                + FidelitySentences.warning(pool, pool.replayedPolicies())
                    .map(warning -> " " + warning)
                    .orElse("")
                + FidelitySentences.exactEstimates(results).map(text -> " " + text).orElse(""),
            new Curves(
                pool.trace().resource().plural(),
                shown.getAsDouble(),
                overAllSizes(pool).map(curve).toList()),
            new Grid<>(pool.replays())
                .text("Scheduler", ReplayRow::policy)
                .amount("Capacity", ReplayRow::capacityGpus)
                .text("Sizes", ReplaySentences::range)
                .amount("Jobs", ReplayRow::jobs)
                .duration("Mean", ReplayRow::meanDelayS)
                .duration("95% within", ReplayRow::p95DelayS)
                .duration("Longest", ReplayRow::maxDelayS)));
  }

  private static Stream<ReplayRow> overAllSizes(PoolResult pool) {
    return pool.replays().stream().filter(row -> row.sizeClass().equals(ReplayRow.ALL_SIZES));
  }
}
