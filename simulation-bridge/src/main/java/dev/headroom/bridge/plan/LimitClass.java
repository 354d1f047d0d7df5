package dev.headroom.bridge.plan;

import java.time.Duration;

/** How long a job says that it will run. A backfilling scheduler treats these very differently. */
public enum LimitClass {
  UP_TO_1H,
  UP_TO_4H,
  UP_TO_12H,
  LONGER;

  private static final long HOUR_MILLIS = Duration.ofHours(1).toMillis();

  static LimitClass of(long estimateMillis) {
    if (estimateMillis <= HOUR_MILLIS) {
      return UP_TO_1H;
    }
    if (estimateMillis <= 4 * HOUR_MILLIS) {
      return UP_TO_4H;
    }
    return estimateMillis <= 12 * HOUR_MILLIS ? UP_TO_12H : LONGER;
  }
}
