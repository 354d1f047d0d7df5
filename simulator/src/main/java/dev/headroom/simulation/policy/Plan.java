package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.RunningOrder;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The GPUs that will be free at each time from now on, as a step function: running jobs end by
 * their estimates, and reservations take their share. Times count from now, and every length is at
 * least one tick.
 *
 * <p>Within one decision free GPUs only fall. So what has failed for one job fails for the next of
 * its size class too, and is remembered.
 */
final class Plan {
  private static final long NEVER = Long.MAX_VALUE;
  private static final int NONE = -1;

  private final Engine engine;

  /**
   * Where jobs never spill, what each node is booked for. The count then only rules out times
   * quickly.
   */
  private final @Nullable NodeBookings nodes;

  /**
   * Step i has free[i] GPUs from starts[i] until the next step. One more entry closes the last
   * step, at NEVER.
   */
  private long[] starts = new long[64];

  private long[] free = new long[64];
  private int steps;

  /** The steps of the latest reservation: the first, and the one after the last. */
  private int reservedFrom;

  private int reservedTo;

  private final Known[] known;
  private long decision;

  /** What this decision has shown about one size class. */
  private static final class Known {
    long decision;

    /** No longer job can start now. */
    long longestNow;

    /** No job can start earlier, however short. */
    long notBefore;

    /** No job of at least failedLength can start before failedBefore. */
    long failedLength;

    long failedBefore;
  }

  Plan(Engine engine, @Nullable NodeBookings nodes) {
    this.engine = engine;
    this.nodes = nodes;
    known = Stream.generate(Known::new).limit(engine.sizeClasses()).toArray(Known[]::new);
  }

  /** Starts again from the running jobs alone. */
  void begin() {
    decision++;
    RunningOrder running = engine.running();
    makeRoom(running.size() + 2);
    if (nodes != null) {
      nodes.begin();
    }
    int last = 0;
    starts[0] = 0;
    free[0] = engine.free();
    long sum = engine.free();
    for (int index = running.size() - 1; index >= 0; index--) {
      long end = Math.max(1, running.remaining(index, engine.now()));
      last += end > starts[last] ? 1 : 0;
      sum += engine.need(running.job(index));
      starts[last] = end;
      free[last] = sum;
    }
    steps = last + 1;
    starts[steps] = NEVER;
  }

  /** Whether a job fits from now for its whole estimate. */
  boolean fitsNow(int job) {
    return length(job) <= known(job).longestNow && fitsIn(job, 0, steps) && hasNodes(job, 0);
  }

  /** The same for a job that did so before the latest reservation. */
  boolean stillFitsNow(int job) {
    return fitsIn(job, reservedFrom, reservedTo) && hasNodes(job, 0);
  }

  /**
   * No job of this one's class can start now with a longer estimate, as far as that is known yet.
   */
  long longestNow(int job) {
    return known(job).longestNow;
  }

  /** Takes the GPUs of a job that has just started. */
  void holdFromNow(int job) {
    take(0, length(job), engine.need(job));
    if (nodes != null) {
      nodes.addRunning(job, length(job));
    }
  }

  /** Starts a job that fits now, on GPUs that no reservation needs. Says whether it found any. */
  boolean startBesideReservations(int job) {
    if (nodes != null) {
      return nodes.start(job, length(job));
    }
    engine.start(job);
    return true;
  }

  /** Whether a job could begin before a time, beside the plan so far. */
  boolean hasPlaceBefore(int job, long time) {
    return earliest(job, time - 1) != NONE;
  }

  /** Gives a job its earliest place, unless that lies beyond a window. Says whether it got one. */
  boolean reserve(int job, long window) {
    int first = earliest(job, window);
    if (first != NONE) {
      if (nodes != null) {
        nodes.reserve(job, starts[first], length(job));
      }
      take(first, starts[first] + length(job), engine.need(job));
    }
    return first != NONE;
  }

  /**
   * The first step from which a job fits for its whole estimate; NONE if that begins after the
   * latest time.
   */
  private int earliest(int job, long latest) {
    Known own = known(job);
    long need = engine.need(job);
    long length = length(job);
    long from = Math.max(own.notBefore, length >= own.failedLength ? own.failedBefore : 0);
    if (from > latest) {
      return NONE;
    }
    int first =
        firstWith(need, from == 0 ? 0 : Arrays.binarySearch(starts, 0, steps, from), latest);
    if (from == own.notBefore) {
      own.notBefore = starts[first];
    }
    first = firstLasting(need, length, first, latest);
    while (starts[first] <= latest && !hasNodes(job, starts[first])) {
      first = firstLasting(need, length, first + 1, latest);
    }
    if (starts[first] > own.failedBefore
        || (starts[first] == own.failedBefore && length < own.failedLength)) {
      own.failedLength = length;
      own.failedBefore = starts[first];
    }
    return starts[first] > latest ? NONE : first;
  }

  /**
   * The first step, from one on, from which so many GPUs stay free for a length, or that begins
   * after the latest time.
   */
  private int firstLasting(long need, long length, int from, long latest) {
    int first = from;
    int step = first;
    while (starts[first] <= latest && starts[step] - starts[first] < length) {
      if (free[step] < need) {
        first = firstWith(need, step, latest);
        step = first;
      } else {
        step++;
      }
    }
    return first;
  }

  private boolean hasNodes(int job, long start) {
    return nodes == null || nodes.hasRoom(job, start, length(job));
  }

  /** The first step, from one on, that has so many GPUs free or begins after the latest time. */
  private int firstWith(long need, int from, long latest) {
    int step = from;
    while (starts[step] <= latest && free[step] < need) {
      step++;
    }
    return step;
  }

  private boolean fitsIn(int job, int from, int to) {
    long need = engine.need(job);
    long length = length(job);
    for (int step = from; step < to && starts[step] < length; step++) {
      if (free[step] < need) {
        known(job).longestNow = starts[step];
        return false;
      }
    }
    return true;
  }

  private void take(int first, long end, long need) {
    int step = first;
    for (; starts[step] < end; step++) {
      free[step] -= need;
    }
    if (starts[step] > end) {
      makeRoom(steps + 2);
      System.arraycopy(starts, step, starts, step + 1, steps + 1 - step);
      System.arraycopy(free, step, free, step + 1, steps - step);
      starts[step] = end;
      free[step] = free[step - 1] + need;
      steps++;
    }
    reservedFrom = first;
    reservedTo = step;
  }

  private Known known(int job) {
    Known own = known[engine.jobs().sizeClass(job)];
    if (own.decision != decision) {
      own.decision = decision;
      own.longestNow = NEVER;
      own.notBefore = 0;
      own.failedLength = NEVER;
      own.failedBefore = 0;
    }
    return own;
  }

  long length(int job) {
    return Math.max(1, engine.estimatedRemaining(job));
  }

  private void makeRoom(int entries) {
    if (starts.length < entries) {
      starts = Arrays.copyOf(starts, 2 * entries);
      free = Arrays.copyOf(free, 2 * entries);
    }
  }
}
