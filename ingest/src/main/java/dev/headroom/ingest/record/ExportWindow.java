package dev.headroom.ingest.record;

import java.io.Serializable;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.OptionalLong;

/**
 * The time that an export was asked for, as its jobs show it. An export holds only the jobs that
 * touch that window, and prints each in full, so the time on either side of it looks idle.
 */
public final class ExportWindow implements Serializable {
  private static final long serialVersionUID = 1L;

  private final TimeSpread ends = new TimeSpread();
  private final TimeSpread arrivals = new TimeSpread();
  private long jobs;
  private long runs;
  private long firstStart = Long.MAX_VALUE;
  private long waitedUntilFirstStart;

  public void addEnd(long end) {
    ends.add(end);
  }

  public void addArrival(long arrival) {
    jobs++;
    arrivals.add(arrival);
  }

  /** Notes a run's start, and whether its job waited for it. */
  public void addStart(long start, boolean waited) {
    runs++;
    addStarts(start, waited ? 1 : 0);
  }

  /** With or without GPUs. */
  public long jobs() {
    return jobs;
  }

  public long runs() {
    return runs;
  }

  /** How many jobs seem to have waited until the first start of all, where that is a midnight. */
  public long startsCutToMidnight(ZoneId zone) {
    return runs > 0
            && Instant.ofEpochMilli(firstStart)
                .atZone(zone)
                .toLocalTime()
                .equals(LocalTime.MIDNIGHT)
        ? waitedUntilFirstStart
        : 0;
  }

  private void addStarts(long start, long waited) {
    waitedUntilFirstStart =
        (start <= firstStart ? waited : 0) + (start >= firstStart ? waitedUntilFirstStart : 0);
    firstStart = Math.min(firstStart, start);
  }

  void merge(ExportWindow other) {
    ends.merge(other.ends);
    arrivals.merge(other.arrivals);
    jobs += other.jobs;
    runs += other.runs;
    addStarts(other.firstStart, other.waitedUntilFirstStart);
  }

  /** No job that ended before the window is in the export, so it began by the earliest end. */
  public OptionalLong start(LogPeriod period) {
    return ends.eras().stream().mapToLong(TimeSpread.Era::first).filter(period::contains).min();
  }

  /** No job that arrived after the window is in the export, so it ended near the latest arrival. */
  public OptionalLong end(LogPeriod period) {
    return arrivals.eras().stream().mapToLong(TimeSpread.Era::last).filter(period::contains).max();
  }
}
