package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The delays of one group of jobs, gathered over draws. */
final class Tally implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A statistic in seconds: over all draws together, and the least and the greatest of any one. */
  record Spread(double all, double low, double high) implements Serializable {}

  /**
   * What is left of a tally once all draws are in.
   *
   * @param jobs the mean number in a draw
   * @param stillGrowing whether their queue was growing when the log ended, in half of the draws or
   *     more
   */
  record Figures(long jobs, int draws, Map<Statistic, Spread> spreads, boolean stillGrowing)
      implements Serializable {
    Spread of(Statistic statistic) {
      return requireNonNull(spreads.get(statistic));
    }
  }

  private final DelayCounts delays;
  private final List<Map<Statistic, Double>> draws;
  private final int growing;

  private Tally(DelayCounts delays, List<Map<Statistic, Double>> draws, int growing) {
    this.delays = delays;
    this.draws = draws;
    this.growing = growing;
  }

  static Tally ofOneDraw(DelayCounts delays, boolean stillGrowing) {
    Map<Statistic, Double> figures = new EnumMap<>(Statistic.class);
    for (Statistic statistic : Statistic.values()) {
      figures.put(statistic, statistic.of(delays));
    }
    return new Tally(delays, List.of(figures), stillGrowing ? 1 : 0);
  }

  Tally plus(Tally other) {
    return new Tally(
        delays.plus(other.delays),
        Stream.concat(draws.stream(), other.draws.stream()).toList(),
        growing + other.growing);
  }

  Figures figures() {
    Map<Statistic, Spread> spreads = new EnumMap<>(Statistic.class);
    for (Statistic statistic : Statistic.values()) {
      DoubleSummaryStatistics each =
          draws.stream()
              .mapToDouble(draw -> requireNonNull(draw.get(statistic)))
              .summaryStatistics();
      spreads.put(statistic, new Spread(statistic.of(delays), each.getMin(), each.getMax()));
    }
    return new Figures(
        Math.round((double) delays.jobs() / draws.size()),
        draws.size(),
        spreads,
        2 * growing >= draws.size());
  }
}
