package dev.headroom.bridge.plan;

import java.io.Serializable;

/**
 * What turns a scenario into figures: the model that replays it, and the anchor that brings the
 * replay to the log's level.
 */
record Basis(PlannedPools pools, Model model, Anchor anchor) implements Serializable {
  /** The replay as it comes. */
  static Basis unanchored(PlannedPools pools, Model model) {
    return new Basis(pools, model, Anchor.NONE);
  }
}
