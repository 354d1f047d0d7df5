package dev.headroom.simulation.engine;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The unfinished jobs, as parallel arrays. A job's handle is its index, and is used again after the
 * job has finished, so the arrays stay as small as the backlog.
 */
public final class Jobs {
  private static final int VACANT = -1;

  int[] number = new int[0];
  int[] sizeClass = new int[0];
  int[] tag = new int[0];
  int[] preemptions = new int[0];
  long[] submitTime = new long[0];
  long[] duration = new long[0];
  boolean[] running = new boolean[0];

  /** The time left while a job waits, and the time of its end while it runs. */
  long[] due = new long[0];

  /**
   * The same by its estimate, which may fall below zero or lie in the past. It is kept up only
   * where estimates are not exact.
   */
  long[] estimatedDue = new long[0];

  private IntList vacant = new IntList();

  Jobs() {}

  /** Adds a waiting job and returns its handle. The tag is what its source knows it by. */
  public int add(
      int jobNumber,
      long submitted,
      int jobSizeClass,
      long jobDuration,
      long estimate,
      int jobTag) {
    if (vacant.size() == 0) {
      grow();
    }
    int job = vacant.removeLast();
    number[job] = jobNumber;
    sizeClass[job] = jobSizeClass;
    tag[job] = jobTag;
    preemptions[job] = 0;
    submitTime[job] = submitted;
    duration[job] = jobDuration;
    due[job] = jobDuration;
    estimatedDue[job] = estimate;
    return job;
  }

  /** The job's place in arrival order, from 0. */
  public int number(int job) {
    return number[job];
  }

  public int sizeClass(int job) {
    return sizeClass[job];
  }

  public int tag(int job) {
    return tag[job];
  }

  public long submitTime(int job) {
    return submitTime[job];
  }

  /** The job's own duration, without restart costs. */
  public long duration(int job) {
    return duration[job];
  }

  public boolean isRunning(int job) {
    return running[job];
  }

  /** The handles of all unfinished jobs, in arrival order. */
  public int[] inArrivalOrder() {
    return IntStream.range(0, number.length)
        .filter(job -> number[job] != VACANT)
        .mapToLong(job -> (long) number[job] << 32 | job)
        .sorted()
        .mapToInt(packed -> (int) packed)
        .toArray();
  }

  /**
   * Moves a job's time left or its end and, where estimates are kept up, the same by its estimate.
   */
  void postpone(int job, long by, boolean estimateToo) {
    due[job] = Bounds.later(due[job], by);
    if (estimateToo) {
      estimatedDue[job] = Bounds.later(estimatedDue[job], by);
    }
  }

  /** No handle is as high as this. */
  int handles() {
    return number.length;
  }

  boolean isWaiting(int job) {
    return number[job] != VACANT && !running[job];
  }

  void remove(int job) {
    number[job] = VACANT;
    running[job] = false;
    vacant.add(job);
  }

  Jobs copy() {
    Jobs copy = new Jobs();
    copy.takeArrays(this, number.length);
    copy.vacant = vacant.copy();
    return copy;
  }

  private void grow() {
    int old = number.length;
    takeArrays(this, Math.max(64, 2 * old));
    for (int job = number.length - 1; job >= old; job--) {
      remove(job);
    }
  }

  private void takeArrays(Jobs from, int length) {
    number = Arrays.copyOf(from.number, length);
    sizeClass = Arrays.copyOf(from.sizeClass, length);
    tag = Arrays.copyOf(from.tag, length);
    preemptions = Arrays.copyOf(from.preemptions, length);
    submitTime = Arrays.copyOf(from.submitTime, length);
    duration = Arrays.copyOf(from.duration, length);
    running = Arrays.copyOf(from.running, length);
    due = Arrays.copyOf(from.due, length);
    estimatedDue = Arrays.copyOf(from.estimatedDue, length);
  }
}
