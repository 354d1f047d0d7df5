package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.replay.DelayCounts;
import dev.headroom.bridge.replay.Fidelity;
import dev.headroom.bridge.replay.Statistic;
import java.io.Serializable;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The delays of one group of jobs, gathered over draws. */
final class Tally implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A statistic in seconds: over all draws together, and the least and the greatest of any one. */
  record Spread(double all, double low, double high) implements Serializable {
    Spread withoutRange() {
      return new Spread(all, all, all);
    }

    /** With room on both sides for a miss by this factor. */
    Spread widened(double miss) {
      return miss == 1
          ? this
          : new Spread(
              all, Math.max(0, Fidelity.waitAt(1 / miss, low)), Fidelity.waitAt(miss, high));
    }
  }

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

  private final Anchor anchor;
  private final Map<Peers, DelayCounts> delays;
  private final List<Map<Statistic, Double>> draws;
  private final int growing;

  private Tally(
      Anchor anchor,
      Map<Peers, DelayCounts> delays,
      List<Map<Statistic, Double>> draws,
      int growing) {
    this.anchor = anchor;
    this.delays = delays;
    this.draws = draws;
    this.growing = growing;
  }

  static Tally ofOneDraw(Anchor anchor, Map<Peers, DelayCounts> delays, boolean stillGrowing) {
    return new Tally(anchor, delays, List.of(anchor.figures(delays)), stillGrowing ? 1 : 0);
  }

  Tally plus(Tally other) {
    Map<Peers, DelayCounts> both = new HashMap<>(delays);
    other.delays.forEach((peers, counts) -> both.merge(peers, counts, DelayCounts::plus));
    return new Tally(
        anchor,
        both,
        Stream.concat(draws.stream(), other.draws.stream()).toList(),
        growing + other.growing);
  }

  Figures figures() {
    Map<Statistic, Double> together = anchor.figures(delays);
    Map<Statistic, Spread> spreads = new EnumMap<>(Statistic.class);
    for (Statistic statistic : Statistic.values()) {
      DoubleSummaryStatistics each =
          draws.stream()
              .mapToDouble(draw -> requireNonNull(draw.get(statistic)))
              .summaryStatistics();
      spreads.put(
          statistic,
          new Spread(requireNonNull(together.get(statistic)), each.getMin(), each.getMax()));
    }
    return new Figures(
        Math.round(delays.values().stream().mapToDouble(DelayCounts::jobs).sum() / draws.size()),
        draws.size(),
        spreads,
        2 * growing >= draws.size());
  }
}
