package dev.headroom.simulation.policy;

import static java.util.Objects.requireNonNull;

import dev.headroom.simulation.engine.Arrivals;
import org.jspecify.annotations.Nullable;

/** Waiting jobs of one size class, owner and array, whose order among themselves never changes. */
final class SlurmLine extends RankedHeap.Ranked {

  record Key(int sizeClass, int lane, int array) {}

  /**
   * A job with all that it is ranked by, since looking that up for each pass is what a pass would
   * spend most on.
   */
  static final class Entry {
    final int job;
    final int number;
    final long arrival;
    final long seniority;
    private @Nullable Entry next;

    Entry(int job, int number, long arrival, long seniority) {
      this.job = job;
      this.number = number;
      this.arrival = arrival;
      this.seniority = seniority;
    }
  }

  final Key key;
  final int sizeClass;
  final SlurmQueue.Demand demand;

  /**
   * In a pass: its owner's part in its priority, how many of its jobs were passed over, and whether
   * it counts as able to start.
   */
  double lanePart;

  int passedOver;
  boolean isFree;

  private @Nullable Entry first;
  private @Nullable Entry last;

  /** The job that a pass has come to, and the one before it. */
  private @Nullable Entry cursor;

  private @Nullable Entry before;

  SlurmLine(Key key, SlurmQueue.Demand demand) {
    this.key = key;
    this.demand = demand;
    sizeClass = key.sizeClass;
  }

  boolean isEmpty() {
    return first == null;
  }

  boolean isArray() {
    return key.array != Arrivals.NO_ARRAY;
  }

  /** Whether a job that arrives now comes after all that it has. */
  boolean canTake(Entry entry) {
    return last == null || last.seniority <= entry.seniority;
  }

  void add(Entry entry) {
    link(last, entry);
    last = entry;
  }

  Entry first() {
    return requireNonNull(first);
  }

  /** Begins a pass at its first job. */
  void rewind() {
    cursor = first;
    before = null;
    passedOver = 0;
  }

  /** What a pass has come to. */
  Entry current() {
    return requireNonNull(cursor);
  }

  int job() {
    return current().job;
  }

  /** Goes on past that job, and takes it out if it has started. False if there is no other. */
  boolean advance(boolean started) {
    Entry next = current().next;
    if (started) {
      link(before, next);
      last = next == null ? before : last;
    } else {
      before = cursor;
    }
    cursor = next;
    return next != null;
  }

  private void link(@Nullable Entry earlier, @Nullable Entry later) {
    if (earlier == null) {
      first = later;
    } else {
      earlier.next = later;
    }
  }
}
