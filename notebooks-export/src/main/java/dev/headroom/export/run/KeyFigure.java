package dev.headroom.export.run;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.place.View;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Figure;
import dev.headroom.export.wording.CrossingWords;
import dev.headroom.export.wording.Outlook;
import dev.headroom.export.wording.PolicyWords;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Ratio against concurrency: each pool in the matched and the busy view, under its boundaries. */
final class KeyFigure {
  /**
   * A pool in one view.
   *
   * @param boundary the boundary and the ends of its interval; empty where there is none
   */
  record Spot(double concurrency, String verdict, List<BigDecimal> boundary, String boundaryText) {}

  record Pool(
      String name, double ratio, boolean atRiskNow, @Nullable Spot matched, @Nullable Spot busy) {}

  record Data(List<Pool> pools, int mostKnots) {}

  /** The script bins the boundaries of more pools than this. */
  private static final int MOST_APART = 14;

  private KeyFigure() {}

  /** Empty if no pool was placed. */
  static Optional<Figure> of(Results results, String policy) {
    List<Pool> pools = new ArrayList<>();
    for (PoolResult pool : results.pools()) {
      if (pool.verdict(policy) != Verdict.NOT_PLACED) {
        PlacementRow matched = pool.placement(policy, View.MATCHED).orElseThrow();
        PlacementRow busy = pool.placement(policy, View.BUSY).orElseThrow();
        pools.add(
            new Pool(
                pool.shortName(),
                busy.ratio(),
                new Outlook(pool, policy).urgency() == VerdictRow.Urgency.NOW,
                spot(matched, pool.row().meanConcurrency()),
                spot(busy, busy.concurrency())));
      }
    }
    return pools.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Figure(
                "boundary",
                "Where the largest job starves, " + PolicyWords.condition(policy),
                "A largest job above the boundary is starved. Each arrow leads from a pool in the"
                    + " matched view (hollow; read it against the blue line) to its busy view"
                    + " (filled; read it against the orange one).  The lines and their shading join"
                    + " the pools' own simulated boundaries and their 90% intervals; a pool that"
                    + " has no boundary adds nothing to them."
                    + (pools.size() > MOST_APART
                        ? " With this many pools, each stretch of shading covers the intervals"
                            + " of several."
                        : ""),
                new Data(pools, MOST_APART),
                new RiskSection(results, policy).views(results.pools())));
  }

  private static @Nullable Spot spot(PlacementRow row, @Nullable Double concurrency) {
    return concurrency == null
        ? null
        : new Spot(
            concurrency,
            Words.label(row.verdict()),
            row.boundary() == null
                ? List.of()
                : Figure.point(
                    row.boundary(),
                    requireNonNull(row.boundaryLow()),
                    requireNonNull(row.boundaryHigh())),
            CrossingWords.boundary(row));
  }
}
