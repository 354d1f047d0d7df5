package dev.headroom.simulation.srpt;

import dev.headroom.simulation.engine.JobHeap;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * The waiting jobs with their times left, in a heap for each size class. If the first of a class
 * does not fit, none behind it does. So the line has only those heads, in order.
 */
final class Waiting extends Line {
  private final Backlog jobs;
  private final JobHeap[] heaps;

  Waiting(Backlog jobs, int classes) {
    this.jobs = jobs;
    heaps = Stream.generate(JobHeap::new).limit(classes).toArray(JobHeap[]::new);
    resize(classes);
  }

  /** Adds a job, and says whether it is now the head of its class. */
  boolean add(long left, long entry) {
    JobHeap heap = heaps[jobs.of(entry).sizeClass];
    boolean wasEmpty = heap.isEmpty();
    heap.add(job(entry), jobs.of(entry).number, left);
    if (heap.first() != job(entry)) {
      return false;
    }
    int at = wasEmpty ? to++ : 0;
    while (!wasEmpty && need(entries[at]) != need(entry)) {
      at++;
    }
    for (; at > 0 && isBefore(jobs, left, entry, times[at - 1], entries[at - 1]); at--) {
      put(at, times[at - 1], entries[at - 1]);
    }
    put(at, left, entry);
    return true;
  }

  /** Hands over the handle and the time left of every job, in no order. */
  void forEach(JobHeap.Visitor visitor) {
    Arrays.stream(heaps).forEach(heap -> heap.forEach(visitor));
  }

  /** Takes out a head. Those before it stay where they are. */
  void remove(int head) {
    JobHeap heap = heaps[jobs.of(entries[head]).sizeClass];
    heap.removeFirst();
    long left = heap.isEmpty() ? Long.MAX_VALUE : heap.firstKey();
    long entry = entry(need(entries[head]), heap.first());
    int at = head;
    for (; at + 1 < to && isBefore(jobs, times[at + 1], entries[at + 1], left, entry); at++) {
      put(at, times[at + 1], entries[at + 1]);
    }
    put(at, left, entry);
    to -= heap.isEmpty() ? 1 : 0;
  }
}
