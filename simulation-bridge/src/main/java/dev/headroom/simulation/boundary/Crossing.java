package dev.headroom.simulation.boundary;

import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where alpha crosses the line along an axis.
 *
 * @param value the crossing; the end of the range where there is none
 * @param low the lower end of its 90% interval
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

  static Crossing outside(Outcome outcome, double end) {
    return new Crossing(outcome, end, end, end);
  }

  public boolean found() {
    return outcome == Outcome.FOUND;
  }

  /** A figure of this crossing for a table: empty unless one was found. */
  public @Nullable Double ifFound(ToDoubleFunction<Crossing> figure) {
    return found() ? figure.applyAsDouble(this) : null;
  }
}
