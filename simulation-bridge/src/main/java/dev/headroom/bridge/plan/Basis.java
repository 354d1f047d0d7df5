package dev.headroom.bridge.plan;

import java.io.Serializable;

/**
 * What turns a scenario into figures: the model that replays it, and the anchor that brings the
 * replay to the log's level.
 */
record Basis(Model model, Anchor anchor) implements Serializable {
  /** The replay as it comes. */
  static Basis unanchored(Model model) {
    return new Basis(model, Anchor.NONE);
  }
}
