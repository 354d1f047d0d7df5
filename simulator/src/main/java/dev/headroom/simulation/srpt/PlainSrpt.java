package dev.headroom.simulation.srpt;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Forks;
import java.util.ArrayList;
import java.util.List;

/**
 * One pool under {@code srpt}, where GPUs are interchangeable, estimates are exact and preemption
 * is free. Who runs then depends on the unfinished jobs alone, so events can be taken one at a
 * time.
 *
 * <p>The running jobs all fit together. A waiting job that fits beside those ahead of it lifts
 * running jobs off the end of the order until it has room, and the lifted jobs then compete with
 * the waiting ones for what is left.
 */
public final class PlainSrpt {
  /** A need must fit in half of a long. */
  public static final long MOST_CAPACITY = Integer.MAX_VALUE;

  private static final long NEVER = Long.MAX_VALUE / 2;

  /** Is told of each job that finishes. */
  @FunctionalInterface
  public interface Finishes {
    void add(int number, int tag, long response, long duration);
  }

  private final long[] needs;
  private final Finishes finishes;
  private final Backlog jobs = new Backlog();
  private final Running running = new Running(jobs);
  private final Waiting waiting;

  /**
   * While deciding: the jobs that start, with their ends, and those that stop, with their times
   * left.
   */
  private final Line toStart = new Line();

  private final Line toPreempt = new Line();

  /**
   * For each class, the value of {@link #returned} before which its head cannot fit. Time only
   * moves running jobs ahead of a waiting one, so nothing but a departure makes room for it.
   */
  private final long[] blockedUntil;

  /** The least of those, over the classes that have a waiting job. */
  private long allBlockedUntil = NEVER;

  /** The GPUs of all jobs that have finished. */
  private long returned;

  private long free;
  private long now;
  private int arrived;

  /** An empty pool at time 0. Takes the need of each size class; no two are the same. */
  public PlainSrpt(long capacity, long[] needs, Finishes finishes) {
    this.needs = needs;
    this.finishes = finishes;
    free = capacity;
    waiting = new Waiting(jobs, needs.length);
    blockedUntil = new long[needs.length];
  }

  public int arrived() {
    return arrived;
  }

  /** Runs up to the arrival of the next job, and lets it arrive. */
  public void admit(long submitTime, int sizeClass, long duration, int tag) {
    while (running.from < running.to && running.times[running.to - 1] <= submitTime) {
      departSoonest();
    }
    now = submitTime;
    long entry = Line.entry(needs[sizeClass], jobs.add(arrived++, sizeClass, tag, now, duration));
    if (Line.need(entry) <= free) {
      free -= Line.need(entry);
      running.add(now + duration, entry);
    } else {
      displaceOrQueue(now + duration, entry);
    }
  }

  /** An engine that takes over this pool as it is now. Takes an empty one, which stays so. */
  public Engine handOver(Engine empty) {
    List<Forks.Unfinished> unfinished = new ArrayList<>();
    for (int at = running.from; at < running.to; at++) {
      unfinished.add(unfinished(running.entries[at], running.times[at] - now, /* runs= */ true));
    }
    waiting.forEach((job, left) -> unfinished.add(unfinished(job, left, /* runs= */ false)));
    return Forks.filled(empty, now, arrived, unfinished);
  }

  private Forks.Unfinished unfinished(long entry, long left, boolean runs) {
    Backlog.Job job = jobs.of(entry);
    return new Forks.Unfinished(
        job.number, job.submitTime, job.sizeClass, job.duration, job.tag, left, runs);
  }

  private void departSoonest() {
    now = running.times[--running.to];
    long entry = running.entries[running.to];
    free += Line.need(entry);
    returned += Line.need(entry);
    Backlog.Job job = jobs.remove(entry);
    finishes.add(job.number, job.tag, now - job.submitTime, job.duration);
    if (returned >= allBlockedUntil) {
      decide(running.from);
    }
  }

  /** For an arrival that the free GPUs cannot hold. It is the latest, so it loses every tie. */
  private void displaceOrQueue(long end, long entry) {
    long missing = Line.need(entry) - free;
    int lifted = running.from;
    for (; missing > 0 && lifted < running.to && end < running.times[lifted]; lifted++) {
      missing -= Line.need(running.entries[lifted]);
    }
    if (missing > 0) {
      queue(end - now, entry, returned + missing);
    } else {
      free = -missing;
      toStart.append(end, entry);
      decide(lifted);
    }
  }

  private void queue(long left, long entry, long blocked) {
    if (waiting.add(left, entry)) {
      blockedUntil[jobs.of(entry).sizeClass] = blocked;
      allBlockedUntil = Math.min(allBlockedUntil, blocked);
    }
  }

  /**
   * Goes through the waiting jobs and the lifted ones in order, and runs each that still fits.
   *
   * @param firstUnlifted the running jobs before this position are lifted, and their GPUs free
   */
  private void decide(int firstUnlifted) {
    long[] ends = running.times;
    long[] entries = running.entries;
    int lifted = firstUnlifted;
    // Lifted jobs that keep their GPUs close up, from here downwards.
    int kept = lifted;
    boolean mayLift = true;
    long leastMissing = NEVER;
    for (int head = 0; head < waiting.to || lifted > running.from; ) {
      if (lifted > running.from && (head == waiting.to || !isAhead(head, lifted - 1))) {
        // Every job still in question ranks behind all that run, so none can lift another.
        mayLift = false;
        long need = Line.need(entries[--lifted]);
        if (need > free) {
          toPreempt.append(ends[lifted] - now, entries[lifted]);
          leastMissing = Math.min(leastMissing, need - free);
        } else {
          free -= need;
          running.put(--kept, ends[lifted], entries[lifted]);
        }
        continue;
      }
      long entry = waiting.entries[head];
      int sizeClass = jobs.of(entry).sizeClass;
      long missing = Line.need(entry) - free;
      if (missing > 0 && mayLift) {
        long known = blockedUntil[sizeClass] - returned;
        missing = known > 0 ? known : missingAfterLifting(head, lifted, missing);
      }
      if (missing > 0) {
        blockedUntil[sizeClass] = returned + missing;
        leastMissing = Math.min(leastMissing, missing);
        head++;
        continue;
      }
      for (free -= Line.need(entry); free < 0; kept++) {
        free += Line.need(entries[lifted++]);
      }
      toStart.append(now + waiting.times[head], entry);
      waiting.remove(head);
    }
    running.from = kept;
    allBlockedUntil = returned + leastMissing;
    while (toPreempt.to > 0) {
      int last = --toPreempt.to;
      queue(toPreempt.times[last], toPreempt.entries[last], allBlockedUntil);
    }
    while (toStart.to > 0) {
      int last = --toStart.to;
      running.add(toStart.times[last], toStart.entries[last]);
    }
  }

  /**
   * The GPUs that a head still lacks if the running jobs behind it make way, from a position on.
   */
  private long missingAfterLifting(int head, int from, long missingNow) {
    long missing = missingNow;
    for (int at = from; missing > 0 && at < running.to && isAhead(head, at); at++) {
      missing -= Line.need(running.entries[at]);
    }
    return missing;
  }

  private boolean isAhead(int head, int at) {
    return Line.isBefore(
        jobs,
        now + waiting.times[head],
        waiting.entries[head],
        running.times[at],
        running.entries[at]);
  }
}
