package dev.headroom.benchmarks;

import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import dev.headroom.simulation.boundary.Crossing;
import dev.headroom.simulation.boundary.CrossingSearch;
import dev.headroom.simulation.boundary.Curve;
import dev.headroom.simulation.boundary.Frequency;
import dev.headroom.simulation.boundary.MatchedModel;
import dev.headroom.simulation.boundary.Runner;
import dev.headroom.simulation.boundary.SearchSettings;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Scheduler;
import dev.headroom.simulation.workload.Seed;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * How often the 90% interval from 8 seeds, and from 4, holds the boundary that very many seeds
 * give.
 */
final class Coverage {
  private static final int SETS = 50;
  private static final int LONG_RUN_SEEDS = 256;

  private Coverage() {}

  private record Found(MatchedModel model, int seeds, double truth, List<Crossing> crossings) {}

  static Document report() {
    List<Found> rows = new ArrayList<>();
    for (MatchedModel model :
        List.of(
            new MatchedModel(30, Frequency.stated(0.002)),
            new MatchedModel(10, Frequency.stated(0.02)))) {
      double truth = find(model, Seed.set(0, LONG_RUN_SEEDS)).value();
      for (int seeds : new int[] {8, 4}) {
        List<Crossing> found =
            LongStream.rangeClosed(1, SETS)
                .mapToObj(base -> find(model, Seed.set(base, seeds)))
                .toList();
        rows.add(new Found(model, seeds, truth, found));
      }
    }
    return new Document()
        .table(
            new Grid<>(rows)
                .amount("Concurrency", row -> row.model().concurrency())
                .amount("Frequency", row -> row.model().frequency().share())
                .amount("Seeds", Found::seeds)
                .fixed("Long-run boundary", Found::truth, 3)
                .amount(
                    "Intervals that hold it, of " + SETS,
                    row ->
                        row.crossings().stream()
                            .filter(
                                found -> found.low() <= row.truth() && row.truth() <= found.high())
                            .count())
                .fixed(
                    "Mean width",
                    row ->
                        row.crossings().stream()
                            .mapToDouble(found -> found.high() - found.low())
                            .average()
                            .orElseThrow(),
                    3));
  }

  private static Crossing find(MatchedModel model, List<Seed> seeds) {
    SearchSettings settings =
        new SearchSettings(
            Scheduler.ideal(PolicySpec.SRPT), seeds, SearchSettings.USUAL_ALPHA_LINE, Runner.HERE);
    return CrossingSearch.find(
        new Curve(model::at, settings), model.ratios(), settings.alphaLine());
  }
}
