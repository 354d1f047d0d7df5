package dev.headroom.simulation.srpt;

import java.util.Arrays;

/**
 * Jobs in parallel arrays, at the positions from {@link #from} up to {@link #to}. Each has a time
 * and an entry, which holds its need above its handle, so that a decision looks nothing up.
 */
class Line {
  long[] times = new long[8];
  long[] entries = new long[8];
  int from;
  int to;

  static long entry(long need, int job) {
    return need << Integer.SIZE | job;
  }

  static long need(long entry) {
    return entry >>> Integer.SIZE;
  }

  static int job(long entry) {
    return (int) entry;
  }

  /** The order of the policy: by time, and then by arrival. */
  static boolean isBefore(Backlog jobs, long time, long entry, long otherTime, long otherEntry) {
    return time <= otherTime
        && (time != otherTime || jobs.of(entry).number < jobs.of(otherEntry).number);
  }

  final void put(int at, long time, long entry) {
    times[at] = time;
    entries[at] = entry;
  }

  final void append(long time, long entry) {
    if (to == times.length) {
      resize(2 * to);
    }
    put(to++, time, entry);
  }

  final void resize(int length) {
    times = Arrays.copyOf(times, length);
    entries = Arrays.copyOf(entries, length);
  }
}
