package dev.headroom.analysis.causes;

import java.util.Arrays;

/**
 * An amount for each job of a line, which jobs join in arrival order and leave in any. A job is
 * known by its number in that order. Sums over the front or the back of the line take logarithmic
 * time (a Fenwick tree), and memory follows the jobs that are in it.
 *
 * <p>A job that leaves hands its amount to the one before it, so {@link #sumFrom} stays the same
 * for all that remain.
 */
final class ArrivalSums {
  private long[] numbers = new long[2];
  private long[] amounts = new long[2];
  private long[] tree = new long[3];
  private boolean[] gone = new boolean[2];
  private int size;
  private int present;
  private int front;
  private long total;

  boolean isEmpty() {
    return present == 0;
  }

  /** The number of the first job in the line, which must not be empty. */
  long oldest() {
    return numbers[front];
  }

  long total() {
    return total;
  }

  /** Adds a job that is later than all before it, with an amount of 0. */
  void join(long number) {
    if (size == numbers.length) {
      compact();
    }
    numbers[size++] = number;
    present++;
  }

  void leave(long number) {
    gone[countBefore(number)] = true;
    present--;
    while (front < size && gone[front]) {
      front++;
    }
  }

  void addTo(long number, long amount) {
    addBefore(number + 1, amount);
  }

  /** Adds to the amount of the last job before this number, if there is one. */
  void addBefore(long number, long amount) {
    if (isEmpty() || number <= oldest()) {
      return;
    }
    int count = countBefore(number);
    amounts[count - 1] += amount;
    total += amount;
    for (int node = count; node < tree.length; node += node & -node) {
      tree[node] += amount;
    }
  }

  /** The amounts of a job and of all that came after it. */
  long sumFrom(long number) {
    long sum = total;
    for (int node = countBefore(number); node > 0; node -= node & -node) {
      sum -= tree[node];
    }
    return sum;
  }

  /**
   * The first job at which the sum from the front exceeds a limit, which must lie from 0 to under
   * the total.
   */
  long firstToExceed(long limit) {
    int count = 0;
    long rest = limit;
    for (int step = Integer.highestOneBit(numbers.length); step > 0; step >>= 1) {
      if (count + step < tree.length && tree[count + step] <= rest) {
        count += step;
        rest -= tree[count];
      }
    }
    return numbers[count];
  }

  private int countBefore(long number) {
    int found = Arrays.binarySearch(numbers, 0, size, number);
    return found >= 0 ? found : -found - 1;
  }

  /** Drops the jobs that have left, and makes room for as many more as remain. */
  private void compact() {
    long[] keptNumbers = new long[2 * present + 2];
    long[] keptAmounts = new long[keptNumbers.length];
    int kept = 0;
    total = 0;
    for (int place = front; place < size; place++) {
      if (!gone[place]) {
        keptNumbers[kept++] = numbers[place];
      }
      keptAmounts[kept - 1] += amounts[place];
      total += amounts[place];
    }
    numbers = keptNumbers;
    amounts = keptAmounts;
    gone = new boolean[numbers.length];
    size = kept;
    front = 0;
    tree = new long[numbers.length + 1];
    for (int node = 1; node < tree.length; node++) {
      tree[node] += amounts[node - 1];
      if (node + (node & -node) < tree.length) {
        tree[node + (node & -node)] += tree[node];
      }
    }
  }
}
