package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.JobHeap;
import java.util.stream.Stream;

/**
 * Waiting jobs in a heap for each need. If the first job of a need does not fit, none behind it
 * does, so a policy looks only at the heads, however long the queue. The needs that have a waiting
 * job are kept in the order of their heads.
 */
final class WaitingJobs {
  static final int NONE = -1;

  private final Engine engine;
  private final Order order;
  private final JobHeap[] heaps;
  private final int[] ranking;
  private final long[] headKeys;
  private final int[] headNumbers;
  private int occupied;

  WaitingJobs(Engine engine, Order order) {
    this.engine = engine;
    this.order = order;
    heaps = Stream.generate(JobHeap::new).limit(engine.sizeClasses()).toArray(JobHeap[]::new);
    ranking = new int[heaps.length];
    headKeys = new long[heaps.length];
    headNumbers = new int[heaps.length];
  }

  /** How many needs have a waiting job. Their ranks count from 0. */
  int heads() {
    return occupied;
  }

  int sizeClass(int rank) {
    return ranking[rank];
  }

  int job(int rank) {
    return heaps[ranking[rank]].first();
  }

  long need(int rank) {
    return engine.classNeed(ranking[rank]);
  }

  /** Whether the head at a rank comes before a job with this key. */
  boolean isBefore(int rank, long key, int job) {
    return headKeys[rank] < key
        || (headKeys[rank] == key && headNumbers[rank] < engine.jobs().number(job));
  }

  /** Adds a job, and says whether it is now the head of its need. */
  boolean add(int job) {
    int sizeClass = engine.jobs().sizeClass(job);
    int number = engine.jobs().number(job);
    long key = order.key(engine, job);
    boolean wasEmpty = heaps[sizeClass].isEmpty();
    heaps[sizeClass].add(job, number, key);
    if (heaps[sizeClass].first() != job) {
      return false;
    }
    int rank = wasEmpty ? occupied++ : 0;
    while (!wasEmpty && ranking[rank] != sizeClass) {
      rank++;
    }
    for (;
        rank > 0 && JobHeap.isBefore(key, number, headKeys[rank - 1], headNumbers[rank - 1]);
        rank--) {
      put(rank, ranking[rank - 1], headKeys[rank - 1], headNumbers[rank - 1]);
    }
    put(rank, sizeClass, key, number);
    return true;
  }

  /** Takes out the head at a rank. The heads before it keep their ranks. */
  int remove(int rank) {
    int sizeClass = ranking[rank];
    JobHeap heap = heaps[sizeClass];
    int job = heap.removeFirst();
    long key = heap.isEmpty() ? Long.MAX_VALUE : heap.firstKey();
    int number = heap.isEmpty() ? Integer.MAX_VALUE : heap.firstNumber();
    int at = rank;
    for (;
        at + 1 < occupied && JobHeap.isBefore(headKeys[at + 1], headNumbers[at + 1], key, number);
        at++) {
      put(at, ranking[at + 1], headKeys[at + 1], headNumbers[at + 1]);
    }
    put(at, sizeClass, key, number);
    occupied -= heap.isEmpty() ? 1 : 0;
    return job;
  }

  /** The first rank, from one on, whose head needs at most so many GPUs; or none. */
  int firstWithin(long gpus, int fromRank) {
    for (int rank = fromRank; rank < occupied; rank++) {
      if (need(rank) <= gpus) {
        return rank;
      }
    }
    return NONE;
  }

  private void put(int rank, int sizeClass, long key, int number) {
    ranking[rank] = sizeClass;
    headKeys[rank] = key;
    headNumbers[rank] = number;
  }
}
