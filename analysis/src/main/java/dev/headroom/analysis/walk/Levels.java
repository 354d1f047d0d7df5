package dev.headroom.analysis.walk;

import dev.headroom.data.table.ExactSum;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** How long a count stood at each level. */
public final class Levels implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Map<Long, long[]> millisAt = new HashMap<>();

  void add(long level, long millis) {
    millisAt.computeIfAbsent(level, key -> new long[1])[0] += millis;
  }

  void add(Levels other, long offset) {
    other.millisAt.forEach((level, millis) -> add(level + offset, millis[0]));
  }

  public long peak() {
    return millisAt.keySet().stream().mapToLong(Long::longValue).max().orElse(0);
  }

  /** The time for which the level was above 0. */
  public long busyMillis() {
    return millisAt.entrySet().stream()
        .filter(entry -> entry.getKey() > 0)
        .mapToLong(entry -> entry.getValue()[0])
        .sum();
  }

  /** The sum of level x time. */
  public ExactSum area() {
    ExactSum area = new ExactSum();
    millisAt.forEach((level, millis) -> area.addProduct(level, millis[0]));
    return area;
  }

  /** The same of what lay above some level. */
  public ExactSum areaAbove(long floor) {
    ExactSum area = new ExactSum();
    millisAt.forEach((level, millis) -> area.addProduct(Math.max(0, level - floor), millis[0]));
    return area;
  }

  /** The lowest level that was not exceeded for this percentage of the time. */
  public long percentile(int percent) {
    long total = millisAt.values().stream().mapToLong(millis -> millis[0]).sum();
    long atOrUnder = 0;
    for (Map.Entry<Long, long[]> level : new TreeMap<>(millisAt).entrySet()) {
      atOrUnder += level.getValue()[0];
      if (100 * atOrUnder >= percent * total) {
        return level.getKey();
      }
    }
    return 0;
  }
}
