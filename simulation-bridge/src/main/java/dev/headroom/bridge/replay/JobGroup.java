package dev.headroom.bridge.replay;

import dev.headroom.analysis.waits.Band;
import java.util.Comparator;
import java.util.List;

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

  public static final List<JobGroup> BANDS = List.of(TINY, SMALL, MEDIUM, LARGE);

  public static JobGroup of(Band band) {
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

  /** The bands, from this one outwards. Of two that are as near, the larger comes first. */
  public List<JobGroup> bandsByNearness() {
    return BANDS.stream()
        .sorted(
            Comparator.<JobGroup>comparingInt(
                    band -> Math.abs(BANDS.indexOf(band) - BANDS.indexOf(this)))
                .thenComparing(Comparator.reverseOrder()))
        .toList();
  }

  /** Whether it holds the jobs of a band, or the added ones. */
  public boolean includes(JobGroup narrowest) {
    return this == narrowest || (this == ALL && narrowest.isBand());
  }
}
