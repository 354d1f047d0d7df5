package dev.headroom.simulation.boundary;

import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where alpha crosses the line along an axis.
 *
 * @param value the crossing; the end of the range where there is none
 * @param low the lower end of its 90% interval. Where there is no crossing, the value at or under
 *     which over 5% of the resamples have one; infinite if fewer do
 * @param high the upper end
 */
public record Crossing(Outcome outcome, double value, double low, double high) {
  /** What the search found. */
  public enum Outcome {
    FOUND,
    /** Alpha stays under the line over the whole range. */
    NONE,
    /** Alpha is over the line from the start of the range. */
    BELOW_RANGE
  }

  static Crossing belowRange(double start) {
    return new Crossing(Outcome.BELOW_RANGE, start, start, start);
  }

  public static Crossing none(double end, double low) {
    return new Crossing(Outcome.NONE, end, low, end);
  }

  public boolean found() {
    return outcome == Outcome.FOUND;
  }

  /** A figure of this crossing for a table: empty unless one was found. */
  public @Nullable Double ifFound(ToDoubleFunction<Crossing> figure) {
    return found() ? figure.applyAsDouble(this) : null;
  }
}
