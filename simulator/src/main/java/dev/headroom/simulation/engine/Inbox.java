package dev.headroom.simulation.engine;

import java.util.Comparator;
import java.util.PriorityQueue;

/** The jobs of an engine that its policy does not know of yet. */
final class Inbox {
  private record Due(long time, int tag) {}

  /** Those that arrived at this instant, and what they need in all. */
  final IntList fresh = new IntList();

  long freshNeed;

  /** When the first of those that are due later arrives. */
  long nextDue = Long.MAX_VALUE;

  private final PriorityQueue<Due> due =
      new PriorityQueue<>(Comparator.comparingLong(Due::time).thenComparingInt(Due::tag));

  void add(int job, long need) {
    fresh.add(job);
    freshNeed += need;
  }

  void clearFresh() {
    fresh.clear();
    freshNeed = 0;
  }

  void expect(long time, int tag) {
    due.add(new Due(time, tag));
    nextDue = due.element().time;
  }

  void expectThoseOf(Inbox other) {
    other.due.forEach(job -> expect(job.time, job.tag));
  }

  /** The tag of the job that is due first. */
  int removeDue() {
    int tag = due.remove().tag;
    nextDue = due.isEmpty() ? Long.MAX_VALUE : due.element().time;
    return tag;
  }
}
