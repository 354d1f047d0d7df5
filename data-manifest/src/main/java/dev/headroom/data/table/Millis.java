package dev.headroom.data.table;

/** Time is kept in whole milliseconds, and some tables show it in seconds. */
public final class Millis {
  private Millis() {}

  public static double toSeconds(long millis) {
    return (double) millis / 1_000;
  }

  public static long ofSeconds(double seconds) {
    return Math.round(1_000 * seconds);
  }
}
