package dev.headroom.bridge.plan;

import dev.headroom.simulation.policy.PolicySpec;
import java.io.Serializable;
import java.util.List;

/** One difference from the pool as it is today. */
public sealed interface Change extends Serializable {
  /**
   * The option and its value as they were typed, without the dashes that a spreadsheet would take
   * for a formula.
   */
  String typed();

  default String option() {
    return "--" + typed().split(" ", 2)[0];
  }

  default String value() {
    return typed().split(" ", 2)[1];
  }

  /** New jobs of one size and length, at a rate. Their time limit is their length. */
  record AddAtRate(String typed, long milliGpus, long lengthMillis, double jobsAWeek)
      implements Change {}

  /** The new jobs of a table, at their own times. */
  record AddFromFile(String typed, String file) implements Change {}

  /** More of the log's own work, so that its GPU time grows by a factor. */
  record Growth(String typed, double factor) implements Change {}

  /** Another capacity. */
  record Capacity(String typed, long milliGpus) implements Change {}

  /** Pools joined into one. */
  record Merge(String typed, List<String> pools) implements Change {}

  /** Longer jobs run in pieces. */
  record MaxTime(String typed, long millis) implements Change {}

  /** Another scheduler. */
  record OtherPolicy(String typed, PolicySpec policy) implements Change {}
}
