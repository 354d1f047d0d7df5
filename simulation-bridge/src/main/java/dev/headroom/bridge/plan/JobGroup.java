package dev.headroom.bridge.plan;

import dev.headroom.analysis.waits.Band;

/** The jobs that a figure of a plan is about. Copies made for growth count as the log's own. */
public enum JobGroup {
  /** All of the log's own jobs. */
  ALL,
  TINY,
  SMALL,
  MEDIUM,
  LARGE,
  /** The new jobs. */
  ADDED;

  static JobGroup of(Band band) {
    return switch (band) {
      case TINY -> TINY;
      case SMALL -> SMALL;
      case MEDIUM -> MEDIUM;
      case LARGE -> LARGE;
    };
  }

  public boolean isBand() {
    return this != ALL && this != ADDED;
  }

  /** Whether it holds the jobs of a band, or the added ones. */
  boolean includes(JobGroup narrowest) {
    return this == narrowest || (this == ALL && narrowest.isBand());
  }
}
