package dev.headroom.analysis.queue;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/** Stretches of time, each with its start and without its end. Those that touch are joined. */
public final class Periods implements Serializable {
  private static final long serialVersionUID = 1L;

  private final NavigableMap<Long, Long> endOfStart = new TreeMap<>();

  public Periods add(long from, long to) {
    Map.Entry<Long, Long> before = endOfStart.floorEntry(from);
    long start = before != null && before.getValue() >= from ? before.getKey() : from;
    Map<Long, Long> joined = endOfStart.subMap(start, true, to, true);
    long end = joined.values().stream().reduce(to, Math::max);
    joined.clear();
    endOfStart.put(start, end);
    return this;
  }

  public boolean contains(long time) {
    Map.Entry<Long, Long> before = endOfStart.isEmpty() ? null : endOfStart.floorEntry(time);
    return before != null && time < before.getValue();
  }

  /** The next start or end after a time; {@code Long.MAX_VALUE} if there is none. */
  public long nextEdge(long time) {
    if (endOfStart.isEmpty()) {
      return Long.MAX_VALUE;
    }
    return contains(time)
        ? requireNonNull(endOfStart.floorEntry(time)).getValue()
        : Objects.requireNonNullElse(endOfStart.higherKey(time), Long.MAX_VALUE);
  }

  /** The end of each, by its start. */
  public SortedMap<Long, Long> all() {
    return endOfStart;
  }
}
