package dev.headroom.simulation.srpt;

/**
 * The running jobs with their ends, sorted from the last to end to the first. They lie in the
 * middle of the arrays, since departures take from one side and preemptions from the other.
 */
final class Running extends Line {
  /** Up to this size, shifting while searching beats a binary search and a block move. */
  private static final int SHORT = 128;

  private final Backlog jobs;

  Running(Backlog jobs) {
    this.jobs = jobs;
  }

  void add(long end, long entry) {
    if (from < 2 || to == times.length) {
      centre();
    }
    int at = to - from > SHORT ? openBySearch(end) : openByShifting(end);
    for (;
        times[at - 1] == end && at > from && isBefore(jobs, end, entries[at - 1], end, entry);
        at--) {
      put(at, end, entries[at - 1]);
    }
    put(at, end, entry);
  }

  /** Makes a gap after all jobs that end at this time or later, by moving the shorter side. */
  private int openByShifting(long end) {
    int at;
    if (from < to && times[(from + to) >>> 1] < end) {
      for (at = --from; times[at + 1] >= end; at++) {
        put(at, times[at + 1], entries[at + 1]);
      }
    } else {
      times[from - 1] = Long.MAX_VALUE;
      for (at = to++; times[at - 1] < end; at--) {
        put(at, times[at - 1], entries[at - 1]);
      }
    }
    return at;
  }

  /** The same for many jobs. */
  private int openBySearch(long end) {
    int at = from;
    for (int length = to - from + 1; length > 1; length -= length >>> 1) {
      // The sign of the difference picks the half, since a branch would be a coin toss.
      at += (length >>> 1) & ~(int) ((times[at + (length >>> 1) - 1] - end) >> 63);
    }
    if (at - from < to - at) {
      move(from--, at, -1);
      return at - 1;
    }
    move(at, to++, 1);
    return at;
  }

  private void move(int start, int stop, int by) {
    System.arraycopy(times, start, times, start + by, stop - start);
    System.arraycopy(entries, start, entries, start + by, stop - start);
  }

  private void centre() {
    int size = to - from;
    if (times.length < 4 * size + 256) {
      resize(8 * size + 512);
    }
    int start = (times.length - size) / 2;
    move(from, to, start - from);
    from = start;
    to = start + size;
  }
}
