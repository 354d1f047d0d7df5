package dev.headroom.simulation.engine;

import java.util.Arrays;

/**
 * The running jobs by the time of their end, then by arrival. Running does not change this order,
 * so a sorted array serves. Index 0 is the job that ends last, which makes a departure free.
 */
public final class RunningOrder {
  /** The end of every job that has outrun its estimate: they tie, and go by arrival. */
  private static final long OVERDUE = Long.MIN_VALUE;

  /** Up to this size, shifting while searching beats a binary search and a block move. */
  private static final int SHORT = 48;

  private final Jobs jobs;
  private long[] ends = new long[64];
  private int[] handles = new int[64];
  private int size;
  private int overdue;

  RunningOrder(Jobs jobs) {
    this.jobs = jobs;
  }

  public int size() {
    return size;
  }

  public int job(int index) {
    return handles[index];
  }

  /** The time that the job at an index has left, never below 0. */
  public long remaining(int index, long now) {
    return Math.max(ends[index], now) - now;
  }

  long soonestEnd() {
    return size == 0 ? Long.MAX_VALUE : ends[size - 1];
  }

  int removeSoonest() {
    return handles[--size];
  }

  void add(int job, long end) {
    if (size == ends.length) {
      ends = Arrays.copyOf(ends, 2 * size);
      handles = Arrays.copyOf(handles, 2 * size);
    }
    int index = size;
    if (size <= SHORT) {
      for (; index > 0 && isSooner(index - 1, job, end); index--) {
        ends[index] = ends[index - 1];
        handles[index] = handles[index - 1];
      }
    } else {
      index = firstSooner(job, end);
      System.arraycopy(ends, index, ends, index + 1, size - index);
      System.arraycopy(handles, index, handles, index + 1, size - index);
    }
    ends[index] = end;
    handles[index] = job;
    size++;
  }

  void remove(int job, long end) {
    removeAt(firstSooner(job, end) - 1);
  }

  /** Adds a job by an estimated end, which may have passed. */
  void addEstimated(int job, long end, long now) {
    overdue += end <= now ? 1 : 0;
    add(job, end <= now ? OVERDUE : end);
  }

  void removeEstimated(int job, long end, long now) {
    overdue -= end <= now ? 1 : 0;
    remove(job, end <= now ? OVERDUE : end);
  }

  /** Moves the jobs whose estimates have just run out to their places among the overdue ones. */
  void expire(long now) {
    while (overdue < size && ends[size - 1 - overdue] <= now) {
      int job = handles[size - 1 - overdue];
      removeAt(size - 1 - overdue);
      addEstimated(job, now, now);
    }
  }

  private void removeAt(int index) {
    size--;
    System.arraycopy(ends, index + 1, ends, index, size - index);
    System.arraycopy(handles, index + 1, handles, index, size - index);
  }

  private int firstSooner(int job, long end) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (isSooner(middle, job, end)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private boolean isSooner(int index, int job, long end) {
    return ends[index] < end
        || (ends[index] == end && jobs.number[handles[index]] < jobs.number[job]);
  }
}
