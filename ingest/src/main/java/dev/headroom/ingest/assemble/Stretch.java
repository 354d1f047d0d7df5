package dev.headroom.ingest.assemble;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** GPUs held in a pool over {@code [start, end)}. */
record Stretch(String pool, long start, long end, long milliGpus, String nodeList) {
  /**
   * Adds up stretches of one job in one pool into ones that do not overlap, in order of time. Those
   * of no length are added up by instant, and kept, since they show what the job was given.
   */
  static List<Stretch> flatten(List<Stretch> stretches) {
    if (stretches.size() == 1) {
      return stretches;
    }
    String pool = stretches.get(0).pool();
    SortedMap<Long, Long> changes = new TreeMap<>();
    Map<Long, Long> instants = new HashMap<>();
    for (Stretch stretch : stretches) {
      if (stretch.start == stretch.end) {
        instants.merge(stretch.start, stretch.milliGpus, Long::sum);
      } else {
        changes.merge(stretch.start, stretch.milliGpus, Long::sum);
        changes.merge(stretch.end, -stretch.milliGpus, Long::sum);
      }
    }
    List<Stretch> flat = new ArrayList<>();
    instants.forEach((time, given) -> flat.add(new Stretch(pool, time, time, given, "")));
    List<Stretch> placed =
        stretches.stream().filter(stretch -> !stretch.nodeList.isEmpty()).toList();
    long held = 0;
    long since = 0;
    for (Map.Entry<Long, Long> change : changes.entrySet()) {
      if (change.getValue() != 0) {
        if (held > 0) {
          flat.add(new Stretch(pool, since, change.getKey(), held, nodesAt(placed, since)));
        }
        held += change.getValue();
        since = change.getKey();
      }
    }
    flat.sort(Comparator.comparingLong(Stretch::start).thenComparingLong(Stretch::end));
    return flat;
  }

  private static String nodesAt(List<Stretch> placed, long time) {
    return placed.stream()
        .filter(stretch -> stretch.start <= time && time < stretch.end)
        .map(Stretch::nodeList)
        .collect(Collectors.joining(","));
  }

  long milliGpuMs() {
    return Math.multiplyExact(milliGpus, end - start);
  }
}
