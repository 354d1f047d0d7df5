package dev.headroom.simulation.policy;

import java.util.Arrays;
import java.util.List;

/**
 * Things by falling rank, then by seniority, then by arrival. The first may be ranked anew in its
 * place.
 */
final class RankedHeap {
  /** What is ranked. */
  abstract static class Ranked {
    long rank;
    long seniority;
    int number;

    private boolean winsTieWith(Ranked other) {
      return seniority != other.seniority ? seniority < other.seniority : number < other.number;
    }
  }

  private Ranked[] heap = new Ranked[8];

  /** Their ranks again, so that most comparisons read only this array. */
  private long[] ranks = new long[8];

  private int size;

  /** Holds these, and nothing else. */
  void fill(List<? extends Ranked> items) {
    size = items.size();
    makeRoom(size);
    for (int index = 0; index < size; index++) {
      put(index, items.get(index));
    }
    for (int index = size / 2 - 1; index >= 0; index--) {
      sink(index, heap[index]);
    }
  }

  /** Holds what another does, and nothing else. */
  void fill(RankedHeap other) {
    size = other.size;
    makeRoom(size);
    System.arraycopy(other.heap, 0, heap, 0, size);
    System.arraycopy(other.ranks, 0, ranks, 0, size);
  }

  boolean isEmpty() {
    return size == 0;
  }

  Ranked first() {
    return heap[0];
  }

  void add(Ranked item) {
    makeRoom(size + 1);
    int index = size++;
    for (; index > 0 && isBefore(item, (index - 1) / 2); index = (index - 1) / 2) {
      move((index - 1) / 2, index);
    }
    put(index, item);
  }

  void removeFirst() {
    sink(0, heap[--size]);
  }

  /** Moves the first to its place, after its rank has fallen. */
  void sinkFirst() {
    sink(0, heap[0]);
  }

  private void sink(int from, Ranked item) {
    int index = from;
    for (int child = 2 * index + 1; child < size; child = 2 * index + 1) {
      if (child + 1 < size
          && (ranks[child + 1] != ranks[child]
              ? ranks[child + 1] > ranks[child]
              : heap[child + 1].winsTieWith(heap[child]))) {
        child++;
      }
      if (isBefore(item, child)) {
        break;
      }
      move(child, index);
      index = child;
    }
    put(index, item);
  }

  private boolean isBefore(Ranked item, int index) {
    return item.rank != ranks[index] ? item.rank > ranks[index] : item.winsTieWith(heap[index]);
  }

  private void move(int from, int to) {
    heap[to] = heap[from];
    ranks[to] = ranks[from];
  }

  private void put(int index, Ranked item) {
    heap[index] = item;
    ranks[index] = item.rank;
  }

  private void makeRoom(int count) {
    if (count > heap.length) {
      heap = Arrays.copyOf(heap, 2 * count);
      ranks = Arrays.copyOf(ranks, heap.length);
    }
  }
}
