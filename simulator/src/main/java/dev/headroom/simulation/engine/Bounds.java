package dev.headroom.simulation.engine;

/** The sizes and times that an engine can simulate. */
final class Bounds {
  /** Leaves room to take the difference of any two times. */
  private static final long LATEST_TIME = 1L << 61;

  private Bounds() {}

  /** Gives the capacity, if it holds every need. */
  static long checkPool(long capacity, long restartCost, long[] needs) {
    if (restartCost < 0) {
      throw new IllegalArgumentException("Invalid restartCost: " + restartCost + " (at least 0)");
    }
    for (long need : needs) {
      if (need < 1 || need > capacity) {
        throw new IllegalArgumentException(
            "Invalid need: " + need + " (from 1 to " + capacity + ")");
      }
    }
    return capacity;
  }

  static void checkWakeTime(long time, long now) {
    if (time <= now || time > LATEST_TIME) {
      throw new IllegalArgumentException(
          "Invalid time to wake: " + time + " (after " + now + ", up to 2^61)");
    }
  }

  /** The sum, unless it is past the latest time. */
  static long later(long time, long more) {
    if (more > LATEST_TIME - time) {
      throw new IllegalArgumentException(
          "Invalid times: the schedule would pass 2^61 (use a coarser unit, or a smaller restart"
              + " cost)");
    }
    return time + more;
  }
}
