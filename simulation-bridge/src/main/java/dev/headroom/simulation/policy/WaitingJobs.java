package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import java.util.stream.Stream;

/**
 * Waiting jobs in a heap for each need. If the first job of a need does not fit, none behind it
 * does, so a policy looks only at the heads, however long the queue.
 */
final class WaitingJobs {
  private final Engine engine;
  private final Order order;
  private final JobHeap[] heaps;
  private final ClassSet occupied;

  WaitingJobs(Engine engine, Order order) {
    this.engine = engine;
    this.order = order;
    heaps = Stream.generate(JobHeap::new).limit(engine.sizeClasses()).toArray(JobHeap[]::new);
    occupied = new ClassSet(heaps.length);
  }

  ClassSet occupied() {
    return occupied;
  }

  JobHeap of(int sizeClass) {
    return heaps[sizeClass];
  }

  void add(int job) {
    int sizeClass = engine.jobs().sizeClass(job);
    heaps[sizeClass].add(job, engine.jobs().number(job), order.key(engine, job));
    occupied.add(sizeClass);
  }

  int removeFirst(int sizeClass) {
    int job = heaps[sizeClass].removeFirst();
    if (heaps[sizeClass].isEmpty()) {
      occupied.remove(sizeClass);
    }
    return job;
  }

  /** Whether the head of one class comes before that of another, or the other is none. */
  boolean leads(int sizeClass, int other) {
    return other == ClassSet.NONE
        || Order.isBefore(
            heaps[sizeClass].firstKey(),
            heaps[sizeClass].firstNumber(),
            heaps[other].firstKey(),
            heaps[other].firstNumber());
  }

  /** The class of the first job that needs at most so many GPUs, or none. */
  int firstWithin(long gpus) {
    int best = ClassSet.NONE;
    for (int c = occupied.first();
        c != ClassSet.NONE && engine.classNeed(c) <= gpus;
        c = occupied.after(c)) {
      if (leads(c, best)) {
        best = c;
      }
    }
    return best;
  }
}
