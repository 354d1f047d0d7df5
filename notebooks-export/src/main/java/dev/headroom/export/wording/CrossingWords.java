package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.data.user.Words;
import dev.headroom.simulation.boundary.Crossing;
import org.jspecify.annotations.Nullable;

/** Spells where a search found that starvation begins, or that it found no such place. */
public final class CrossingWords {
  private CrossingWords() {}

  public static String criticalLoad(PlacementRow busy) {
    if (busy.criticalLoad() != null) {
      return Words.fixed(busy.criticalLoad(), 2);
    }
    return busy.criticalLoadOutcome() == null
        ? ""
        : busy.criticalLoadOutcome() == Crossing.Outcome.NONE ? "none up to 0.95" : "under 0.05";
  }

  public static String boundary(PlacementRow row) {
    return boundary(row.boundaryOutcome(), row.boundary(), row.boundaryLow(), row.boundaryHigh());
  }

  public static String boundary(
      Crossing.@Nullable Outcome outcome,
      @Nullable Double value,
      @Nullable Double low,
      @Nullable Double high) {
    if (value != null) {
      return Words.fixed(value, 2)
          + " ("
          + Words.fixed(requireNonNull(low), 2)
          + "-"
          + Words.fixed(requireNonNull(high), 2)
          + ")";
    }
    return outcome == null ? "" : outcome == Crossing.Outcome.NONE ? "none" : "below range";
  }
}
