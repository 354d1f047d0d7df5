package dev.headroom.simulation.engine;

import java.util.Arrays;

/** A binary heap of waiting jobs, by key and then by arrival. */
public final class JobHeap {
  /** Is shown the jobs of a heap. */
  @FunctionalInterface
  public interface Visitor {
    void visit(int job, long key);
  }

  private long[] keys = new long[8];

  /** The job's number above its handle, so that these compare in arrival order. */
  private long[] entries = new long[8];

  private int size;

  public boolean isEmpty() {
    return size == 0;
  }

  public long firstKey() {
    return keys[0];
  }

  public int firstNumber() {
    return (int) (entries[0] >>> 32);
  }

  public int first() {
    return (int) entries[0];
  }

  public void add(int job, int number, long key) {
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      entries = Arrays.copyOf(entries, 2 * size);
    }
    long entry = (long) number << 32 | job;
    int index = size++;
    while (index > 0) {
      int parent = (index - 1) >> 1;
      if (!isBefore(key, entry, keys[parent], entries[parent])) {
        break;
      }
      put(index, keys[parent], entries[parent]);
      index = parent;
    }
    put(index, key, entry);
  }

  public int removeFirst() {
    int job = first();
    long key = keys[--size];
    long entry = entries[size];
    int index = 0;
    for (int child = 1; child < size; child = 2 * index + 1) {
      if (child + 1 < size
          && isBefore(keys[child + 1], entries[child + 1], keys[child], entries[child])) {
        child++;
      }
      if (isBefore(key, entry, keys[child], entries[child])) {
        break;
      }
      put(index, keys[child], entries[child]);
      index = child;
    }
    put(index, key, entry);
    return job;
  }

  public void forEach(Visitor visitor) {
    for (int index = 0; index < size; index++) {
      visitor.visit((int) entries[index], keys[index]);
    }
  }

  /** Least key first, and then the earlier arrival. */
  public static boolean isBefore(long key, long arrival, long otherKey, long otherArrival) {
    return key < otherKey || (key == otherKey && arrival < otherArrival);
  }

  private void put(int index, long key, long entry) {
    keys[index] = key;
    entries[index] = entry;
  }
}
