package dev.headroom.bridge.replay;

import dev.headroom.data.table.ExactSum;
import dev.headroom.data.table.Millis;
import dev.headroom.data.table.NearestRank;
import java.io.Serializable;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.LongStream;

/**
 * The delays of some jobs, as each distinct value with the number of jobs that had it. Those of
 * several draws merge exactly.
 */
public final class DelayCounts implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Ascending, in milliseconds. */
  private final long[] values;

  private final long[] counts;

  private DelayCounts(long[] values, long[] counts, int size) {
    this.values = Arrays.copyOf(values, size);
    this.counts = Arrays.copyOf(counts, size);
  }

  public static DelayCounts of(LongStream millis) {
    long[] values = millis.toArray();
    Arrays.sort(values);
    long[] counts = new long[values.length];
    int size = 0;
    for (long value : values) {
      if (size == 0 || values[size - 1] != value) {
        values[size++] = value;
      }
      counts[size - 1]++;
    }
    return new DelayCounts(values, counts, size);
  }

  public DelayCounts plus(DelayCounts other) {
    long[] merged = new long[values.length + other.values.length];
    long[] mergedCounts = new long[merged.length];
    int size = 0;
    for (int own = 0, theirs = 0; own < values.length || theirs < other.values.length; size++) {
      merged[size] = Math.min(valueAt(own), other.valueAt(theirs));
      if (valueAt(own) == merged[size]) {
        mergedCounts[size] += counts[own++];
      }
      if (other.valueAt(theirs) == merged[size]) {
        mergedCounts[size] += other.counts[theirs++];
      }
    }
    return new DelayCounts(merged, mergedCounts, size);
  }

  /** Takes a function of seconds that never falls. */
  public DelayCounts mapSeconds(DoubleUnaryOperator function) {
    long[] mapped = new long[values.length];
    long[] mappedCounts = new long[values.length];
    int size = 0;
    for (int index = 0; index < values.length; index++) {
      long value = Math.round(1_000 * function.applyAsDouble(Millis.toSeconds(values[index])));
      if (size == 0 || mapped[size - 1] != value) {
        mapped[size++] = value;
      }
      mappedCounts[size - 1] += counts[index];
    }
    return new DelayCounts(mapped, mappedCounts, size);
  }

  /** In seconds. */
  public Map<Statistic, Double> figures() {
    Map<Statistic, Double> figures = new EnumMap<>(Statistic.class);
    for (Statistic statistic : Statistic.values()) {
      figures.put(statistic, statistic.of(this));
    }
    return figures;
  }

  public long jobs() {
    return Arrays.stream(counts).sum();
  }

  public double meanSeconds() {
    ExactSum sum = new ExactSum();
    for (int index = 0; index < values.length; index++) {
      sum.addProduct(values[index], counts[index]);
    }
    return sum.over(jobs(), 1_000);
  }

  /** By nearest rank. */
  public double percentileSeconds(int percent) {
    long rank = NearestRank.of(percent, jobs());
    int index = 0;
    for (long seen = counts[0]; seen < rank; seen += counts[index]) {
      index++;
    }
    return Millis.toSeconds(values[index]);
  }

  private long valueAt(int index) {
    return index < values.length ? values[index] : Long.MAX_VALUE;
  }
}
