package dev.headroom.analysis.queue;

import dev.headroom.ingest.record.LogPeriod;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/**
 * The times of a trace, in milliseconds.
 *
 * @param origin what to add to a time of the log for its date; 0 where it is one, or has none
 * @param latest the log's latest timestamp
 * @param from the start of the window that is reported, or {@code Long.MIN_VALUE}
 * @param to its end, or {@code Long.MAX_VALUE}
 */
public record LogClock(ZoneId zone, long origin, long latest, long from, long to)
    implements Serializable {
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

  /** Whether a job that came and left at these times was there in the window. */
  public boolean isInWindow(long came, long left) {
    return came < to && (left > from || came >= from);
  }

  /** As in 2025-03-01 or, in a log that gives no dates, "day 12". */
  public String day(long time) {
    return origin + latest >= LogPeriod.FIRST_DATE_MILLIS
        ? LocalDate.ofInstant(Instant.ofEpochMilli(origin + time), zone).toString()
        : "day " + (Math.floorDiv(time, DAY_MILLIS) + 1);
  }
}
