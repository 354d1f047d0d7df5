package dev.headroom.export.html;

import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.FidelitySentences;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.ReplaySentences;
import dev.headroom.export.wording.Results;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** A pool's replays, as a table and as a chart. */
final class ReplayFigures {
  /** The values are the largest size, the jobs, and the mean, 95th percentile and longest delay. */
  record Delay(String sizes, List<BigDecimal> values) {}

  record Replay(String policy, double capacity, List<Delay> classes) {}

  record Replays(String unit, double capacity, List<Replay> replays) {}

  private ReplayFigures() {}

  /** Each policy beside the log, at the real capacity and at the one that the chart opens with. */
  static Grid table(PoolResult pool) {
    double real = pool.row().capacityGpus();
    double telling = ReplaySentences.tellingCapacity(pool).orElse(real);
    List<ReplayRow> rows =
        pool.replays().stream()
            .filter(row -> row.sizeClass().equals(ReplayRow.ALL_SIZES))
            .filter(row -> row.capacityGpus() == real || row.capacityGpus() == telling)
            .toList();
    Grid grid =
        Grid.of(
            "Delays under each scheduler, and those that the log recorded. "
                + rows.stream()
                    .findFirst()
                    .map(
                        row ->
                            "The largest jobs have "
                                + ReplaySentences.sizes(pool, largest(pool, row))
                                + ". ")
                    .orElse("")
                + "Gap is the factor by which a replay at the real capacity misses the recorded"
                + " waits; up to 2 is near.",
            "Scheduler",
            ">Capacity",
            ">Mean, all",
            ">p95, all",
            ">Longest, all",
            ">Mean, largest",
            ">p95, largest",
            ">Longest, largest",
            ">Gap");
    for (ReplayRow all : rows) {
      List<Grid.Cell> cells =
          new ArrayList<>(
              List.of(Grid.text(all.policy()), Grid.number(all.capacityGpus(), Words::amount)));
      Stream.of(all, largest(pool, all))
          .flatMap(ReplayFigures::delays)
          .forEach(delay -> cells.add(Grid.number(delay, Words::duration)));
      cells.add(
          Grid.fixed(
              all.capacityGpus() == real ? FidelitySentences.gap(pool, all.policy()) : null, 1));
      grid.add(cells.toArray(Grid.Cell[]::new));
    }
    return grid;
  }

  static Optional<Figure> chart(Results results, PoolResult pool) {
    OptionalDouble shown = ReplaySentences.tellingCapacity(pool);
    if (shown.isEmpty()) {
      return Optional.empty();
    }
    List<Replay> replays =
        pool.replays().stream()
            .filter(row -> row.sizeClass().equals(ReplayRow.ALL_SIZES))
            .map(
                all ->
                    new Replay(
                        all.policy(),
                        all.capacityGpus(),
                        pool.replay(all.policy(), all.capacityGpus()).stream()
                            .skip(1)
                            .map(
                                row ->
                                    new Delay(
                                        row.sizeClass(),
                                        Figure.point(
                                            row.maxGpus(),
                                            (double) row.jobs(),
                                            row.meanDelayS(),
                                            row.p95DelayS(),
                                            row.maxDelayS())))
                            .toList()))
            .toList();
    return Optional.of(
        Figure.of(
                "delays",
                "Replayed delay by job size",
                "The pool's own arrivals under each policy. "
                    + (pool.recorded().isEmpty()
                        ? "The log records no waits."
                        : "The dashed line is what the log recorded, at the real capacity.")
                    + FidelitySentences.warning(pool, pool.replayedPolicies())
                        .map(warning -> " " + warning)
                        .orElse("")
                    + FidelitySentences.exactEstimates(results).map(text -> " " + text).orElse(""),
                new Replays(pool.trace().resource().plural(), shown.getAsDouble(), replays))
            .withValues(
                List.of("Scheduler", "Capacity", "Sizes", "Jobs", "Mean", "p95", "Longest"),
                pool.replays().stream()
                    .map(
                        row ->
                            Stream.concat(
                                    Stream.of(
                                        row.policy(),
                                        Words.amount(row.capacityGpus()),
                                        row.sizeClass(),
                                        Words.count(row.jobs())),
                                    delays(row).map(Words::duration))
                                .toList())));
  }

  private static ReplayRow largest(PoolResult pool, ReplayRow all) {
    return ReplaySentences.largest(pool.replay(all.policy(), all.capacityGpus()));
  }

  private static Stream<Double> delays(ReplayRow row) {
    return Stream.of(row.meanDelayS(), row.p95DelayS(), row.maxDelayS());
  }
}
