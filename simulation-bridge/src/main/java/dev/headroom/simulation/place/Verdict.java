package dev.headroom.simulation.place;

import dev.headroom.simulation.boundary.Crossing;

/** Where a pool's ratio lies against the boundary's interval. */
public enum Verdict {
  NOT_PLACED,
  CLEAR,
  NEAR,
  PAST;

  public boolean isAtRisk() {
    return this == NEAR || this == PAST;
  }

  /** The verdict for a ratio against a boundary that was found. */
  public static Verdict of(double ratio, Crossing boundary) {
    return ratio < boundary.low() ? CLEAR : ratio <= boundary.high() ? NEAR : PAST;
  }
}
