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
   * moves running jobs ahead of a waiting one, so nothing else makes room for it.
   */
  private final long[] blockedUntil;

  /** The value before which no waiting job can fit. */
  private long allBlockedUntil = NEVER;

  /** All GPUs that running jobs have given back. */
  private long returned;

  private long free;
  private long now;
  private int arrived;

  /** An empty pool at time 0. Takes the need of each size class, strictly ascending. */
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
      admitWaiting();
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
      return;
    }
    free = -missing;
    toStart.append(end, entry);
    // No waiting job could fit, and those ahead of all lifted jobs gain nothing.
    int head = 0;
    while (head < waiting.to && isAhead(head, lifted - 1)) {
      head++;
    }
    share(head, lifted, head == 0 ? NEVER : allBlockedUntil - returned);
  }

  private void queue(long left, long entry, long blocked) {
    if (waiting.add(left, entry)) {
      blockedUntil[jobs.of(entry).sizeClass] = blocked;
      allBlockedUntil = Math.min(allBlockedUntil, blocked);
    }
  }

  /** After a departure. A waiting job that ranks ahead of running ones may lift them. */
  private void admitWaiting() {
    int lifted = running.from;
    long leastMissing = NEVER;
    int head = 0;
    while (head < waiting.to && lifted < running.to && isAhead(head, lifted)) {
      long missing = missingAfterLifting(head, lifted);
      if (missing > 0) {
        leastMissing = Math.min(leastMissing, missing);
        head++;
      } else {
        start(head);
        while (free < 0) {
          free += Line.need(running.entries[lifted++]);
        }
      }
    }
    share(head, lifted, leastMissing);
  }

  /**
   * At least how many GPUs a head lacks if the running jobs behind it make way, from a position on.
   */
  private long missingAfterLifting(int head, int from) {
    int sizeClass = jobs.of(waiting.entries[head]).sizeClass;
    if (blockedUntil[sizeClass] > returned) {
      return blockedUntil[sizeClass] - returned;
    }
    long missing = Line.need(waiting.entries[head]) - free;
    for (int at = from; missing > 0 && at < running.to && isAhead(head, at); at++) {
      missing -= Line.need(running.entries[at]);
    }
    blockedUntil[sizeClass] = returned + missing;
    return missing;
  }

  /**
   * Gives what is free to the lifted jobs and the remaining heads, in their order. All of them rank
   * behind every job that was not lifted.
   *
   * @param firstUnlifted the running jobs before this position are lifted, and their GPUs free
   * @param missingSoFar the least that any of the earlier heads lacks
   */
  private void share(int firstHead, int firstUnlifted, long missingSoFar) {
    int lifted = firstUnlifted;
    // Lifted jobs that keep their GPUs close up, from here downwards.
    int kept = lifted;
    long leastMissing = missingSoFar;
    for (int head = firstHead; head < waiting.to || lifted > running.from; ) {
      if (lifted > running.from && (head == waiting.to || !isAhead(head, lifted - 1))) {
        long entry = running.entries[--lifted];
        if (Line.need(entry) > free) {
          toPreempt.append(running.times[lifted] - now, entry);
          returned += Line.need(entry);
          leastMissing = Math.min(leastMissing, Line.need(entry) - free);
        } else {
          free -= Line.need(entry);
          running.put(--kept, running.times[lifted], entry);
        }
      } else if (free < needs[0]) {
        leastMissing = Math.min(leastMissing, needs[0] - free);
        head = waiting.to;
      } else if (Line.need(waiting.entries[head]) > free) {
        leastMissing = Math.min(leastMissing, Line.need(waiting.entries[head++]) - free);
      } else {
        start(head);
      }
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

  private void start(int head) {
    free -= Line.need(waiting.entries[head]);
    toStart.append(now + waiting.times[head], waiting.entries[head]);
    waiting.remove(head);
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
