package dev.headroom.analysis.walk;

import java.util.Arrays;

/** The starts and ends of allocations in one pool, as parallel arrays. */
final class Events {
  private static final int DIGIT_BITS = 11;
  private static final int DIGITS = 1 << DIGIT_BITS;

  private long[] times = new long[16];
  private long[] changes = new long[16];
  private int size;

  /** Adds a start, whose change in GPUs is above 0, or an end, whose change is below. */
  void add(long time, long milliGpus) {
    if (size == times.length) {
      times = Arrays.copyOf(times, 2 * size);
      changes = Arrays.copyOf(changes, 2 * size);
    }
    times[size] = time;
    changes[size++] = milliGpus;
  }

  /**
   * Walks the events. All changes at one instant are netted, so only stretches of some length
   * count.
   */
  RangeWalk walk(Profile profile) {
    sort();
    long jobs = 0;
    long milliGpus = 0;
    for (int i = 0; i < size; i++) {
      if (i > 0 && times[i] > times[i - 1]) {
        profile.add(times[i - 1], times[i], jobs, milliGpus);
      }
      jobs += Long.signum(changes[i]);
      milliGpus += changes[i];
    }
    return new RangeWalk(times[0], times[size - 1], jobs, milliGpus, profile);
  }

  /** A radix sort by time, since the JDK sorts no array of primitives along with another. */
  private void sort() {
    long least = Arrays.stream(times, 0, size).min().orElseThrow();
    long range = Arrays.stream(times, 0, size).max().orElseThrow() - least;
    long[] spareTimes = new long[size];
    long[] spareChanges = new long[size];
    for (int shift = 0; range >> shift > 0; shift += DIGIT_BITS) {
      int[] next = new int[DIGITS + 1];
      for (int i = 0; i < size; i++) {
        next[digit(times[i] - least, shift) + 1]++;
      }
      for (int digit = 1; digit < DIGITS; digit++) {
        next[digit] += next[digit - 1];
      }
      for (int i = 0; i < size; i++) {
        int to = next[digit(times[i] - least, shift)]++;
        spareTimes[to] = times[i];
        spareChanges[to] = changes[i];
      }
      System.arraycopy(spareTimes, 0, times, 0, size);
      System.arraycopy(spareChanges, 0, changes, 0, size);
    }
  }

  private static int digit(long value, int shift) {
    return (int) (value >> shift) & (DIGITS - 1);
  }
}
