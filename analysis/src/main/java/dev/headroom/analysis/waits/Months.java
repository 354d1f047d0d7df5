package dev.headroom.analysis.waits;

import dev.headroom.ingest.record.LogPeriod;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Names the month of a time: 2025-03 or, in a log that gives no dates, "month 03" for its third 30
 * days.
 */
final class Months {
  private static final long UNDATED_MONTH_MILLIS = Duration.ofDays(30).toMillis();

  private record Month(long end, String name) {}

  private final ZoneId zone;
  private final long clockStart;
  private final boolean dated;
  private final NavigableMap<Long, Month> byStart = new TreeMap<>();

  Months(ZoneId zone, long clockStart, long latest) {
    this.clockStart = clockStart;
    this.zone = zone;
    dated = clockStart + latest >= LogPeriod.FIRST_DATE_MILLIS;
  }

  String of(long time) {
    Map.Entry<Long, Month> known = byStart.floorEntry(time);
    if (known != null && time < known.getValue().end()) {
      return known.getValue().name();
    }
    if (dated) {
      YearMonth month = YearMonth.from(Instant.ofEpochMilli(clockStart + time).atZone(zone));
      return remember(start(month), start(month.plusMonths(1)), month.toString());
    }
    long number = Math.floorDiv(time, UNDATED_MONTH_MILLIS);
    return remember(
        number * UNDATED_MONTH_MILLIS,
        (number + 1) * UNDATED_MONTH_MILLIS,
        String.format(Locale.ROOT, "month %02d", number + 1));
  }

  /** The months that have been named, in order of time. */
  List<String> named() {
    return byStart.values().stream().map(Month::name).toList();
  }

  private long start(YearMonth month) {
    return month.atDay(1).atStartOfDay(zone).toInstant().toEpochMilli() - clockStart;
  }

  private String remember(long start, long end, String name) {
    byStart.put(start, new Month(end, name));
    return name;
  }
}
