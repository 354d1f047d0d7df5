package dev.headroom.analysis.waits;

import dev.headroom.data.table.NearestRank;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Finds an exact percentile, by nearest rank, of values that are too many to hold, in a few passes
 * over them. A pass counts the values in a bounded number of buckets, and the next looks only into
 * the bucket that holds the wanted rank. Where the values are few, the first pass finds it.
 */
final class Percentile {
  private static final int MOST_BUCKETS = 1_024;

  private final int percent;

  /** The least and the greatest that it can still be. */
  private long least;

  private long greatest = Long.MAX_VALUE;

  /** Its rank, from 1, among the values in that range; 0 during the first pass. */
  private long rank;

  private Map<Long, long[]> counts = new HashMap<>();

  /** A bucket is 2 to this power wide. */
  private int widthBits;

  Percentile(int percent) {
    this.percent = percent;
  }

  /** Takes a value of 0 or more. Passes after the first may leave out the values of 0. */
  void add(long value) {
    if (value < least || value > greatest || isFound()) {
      return;
    }
    counts
        .computeIfAbsent(value == 0 ? -1 : (value - least) >> widthBits, bucket -> new long[1])[
        0]++;
    while (counts.size() > MOST_BUCKETS) {
      Map<Long, long[]> wider = new HashMap<>();
      counts.forEach(
          (bucket, count) -> wider.computeIfAbsent(bucket >> 1, any -> new long[1])[0] += count[0]);
      counts = wider;
      widthBits++;
    }
  }

  /** Ends a pass over at least one value. */
  void narrow() {
    if (isFound()) {
      return;
    }
    rank =
        rank > 0
            ? rank
            : NearestRank.of(percent, counts.values().stream().mapToLong(count -> count[0]).sum());
    for (Map.Entry<Long, long[]> bucket : new TreeMap<>(counts).entrySet()) {
      if (rank <= bucket.getValue()[0]) {
        long from = least + (bucket.getKey() << widthBits);
        // The values of 0 have a bucket of their own, before all others.
        greatest = bucket.getKey() < 0 ? 0 : Math.min(greatest, from + (1L << widthBits) - 1);
        least = bucket.getKey() < 0 ? 0 : Math.max(1, from);
        break;
      }
      rank -= bucket.getValue()[0];
    }
    counts = new HashMap<>();
    widthBits = 0;
  }

  boolean isFound() {
    return least == greatest;
  }

  long value() {
    return least;
  }
}
