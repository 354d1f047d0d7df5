package dev.headroom.data.table;

/**
 * The one definition of a percentile: the least value that so many percent of all do not exceed.
 */
public final class NearestRank {
  private NearestRank() {}

  /** Its place among so many values in ascending order, from 1. */
  public static long of(int percent, long count) {
    return (percent * count + 99) / 100;
  }
}
