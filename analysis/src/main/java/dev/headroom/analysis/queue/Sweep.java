package dev.headroom.analysis.queue;

import java.util.List;
import java.util.PriorityQueue;

/**
 * Turns jobs in arrival order into events in order of time. Of the events of one instant, the ends
 * of runs come first. Memory follows the jobs that are there at one time.
 *
 * @param <V> what the listener keeps about a job for as long as that is there
 */
public final class Sweep<V> {
  /** Hears of every event. */
  public interface Listener<V> {
    /** Takes the job's place in arrival order too. */
    V arrive(QueuedJob job, long number);

    /** Follows each arrival, at once if the job did not wait. */
    void endWait(V visit);

    /** Takes the run's place among the job's. */
    void start(V visit, int run);

    void end(V visit, int run);

    /** The job has no event left. */
    default void leave(V visit) {}

    /** A stretch without events. The first begins, and the last ends, at the ends of time. */
    void elapse(long from, long to);
  }

  private enum Next {
    END,
    START,
    END_OF_WAIT
  }

  private final class Present implements Comparable<Present> {
    final QueuedJob job;
    final V visit;
    int run;
    Next next = Next.END_OF_WAIT;
    long time;

    Present(QueuedJob job, V visit) {
      this.job = job;
      this.visit = visit;
      time = job.waitEnd();
    }

    @Override
    public int compareTo(Present other) {
      return time != other.time ? Long.compare(time, other.time) : next.compareTo(other.next);
    }
  }

  private final Listener<V> listener;
  private final PriorityQueue<Present> events = new PriorityQueue<>();
  private long now = Long.MIN_VALUE;
  private long arrivals;

  public Sweep(Listener<V> listener) {
    this.listener = listener;
  }

  /** Takes the next job in arrival order. */
  public void add(QueuedJob job) {
    advanceTo(job.arrival());
    Present present = new Present(job, listener.arrive(job, arrivals++));
    if (present.time > now) {
      events.add(present);
    } else {
      step(present);
    }
  }

  /** Goes on until every job has left. */
  public void finish() {
    advanceTo(Long.MAX_VALUE);
  }

  private void advanceTo(long time) {
    while (!events.isEmpty() && events.element().time <= time) {
      Present present = events.remove();
      elapseTo(present.time);
      step(present);
    }
    elapseTo(time);
  }

  private void step(Present present) {
    List<QueuedJob.Run> runs = present.job.runs();
    boolean starts = present.next == Next.START;
    if (present.next == Next.END_OF_WAIT) {
      listener.endWait(present.visit);
      starts = !runs.isEmpty() && runs.get(0).start() <= now;
    } else if (present.next == Next.END) {
      listener.end(present.visit, present.run++);
    }
    if (present.run == runs.size()) {
      listener.leave(present.visit);
      return;
    }
    if (starts) {
      listener.start(present.visit, present.run);
    }
    present.next = starts ? Next.END : Next.START;
    present.time = starts ? runs.get(present.run).end() : runs.get(present.run).start();
    events.add(present);
  }

  private void elapseTo(long time) {
    if (time > now) {
      listener.elapse(now, time);
      now = time;
    }
  }
}
