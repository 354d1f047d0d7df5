package dev.headroom.bridge.search;

import dev.headroom.simulation.boundary.BoundarySensitivity;
import dev.headroom.simulation.boundary.Crossing;
import dev.headroom.simulation.boundary.MatchedModel;
import dev.headroom.simulation.boundary.PoolModel;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a boundary's own figures do not say: that the search left its range, or bent its model.
 *
 * @param rangeEnd where no boundary was found, the ratio at which the search stopped
 * @param possibleFrom where there is no boundary, the ratio at or under which over 5% of the
 *     resamples have one
 * @param concurrency that of the model, at the boundary or at the end of the range
 * @param concurrencyRaisedFrom the concurrency that was asked for, if it was too low to fit
 * @param frequencyRaisedFrom the measured frequency of large jobs, if the floor was used in its
 *     place
 */
public record SearchFindings(
    Crossing.Outcome outcome,
    @Nullable Double rangeEnd,
    @Nullable Double possibleFrom,
    double concurrency,
    @Nullable Double concurrencyRaisedFrom,
    @Nullable Double frequencyRaisedFrom,
    Optional<BoundarySensitivity.Disagreement> disagreement) {
  /** Of a boundary that was read off a grid of stated sizes, and not searched for. */
  public static SearchFindings onGrid(Crossing boundary, BoundarySensitivity sensitivity) {
    return new SearchFindings(
        boundary.outcome(), null, null, 0, null, null, sensitivity.disagreement());
  }

  public static SearchFindings of(
      PoolModel model, Crossing boundary, BoundarySensitivity sensitivity) {
    long step = model.ratios().step(boundary.value());
    return new SearchFindings(
        boundary.outcome(),
        boundary.found() ? null : boundary.value(),
        (boundary.outcome() == Crossing.Outcome.NONE && Double.isFinite(boundary.low()))
            ? boundary.low()
            : null,
        model.at(step).concurrency(),
        (model instanceof MatchedModel matched && matched.isRaised(step))
            ? matched.concurrency()
            : null,
        model.isFloored(step) ? model.frequency().share() : null,
        sensitivity.disagreement());
  }
}
