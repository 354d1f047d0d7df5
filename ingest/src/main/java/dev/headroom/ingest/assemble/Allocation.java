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
record Allocation(String pool, long start, long end, long milliGpus, String nodeList) {
  /**
   * Adds up allocations of one job in one pool into ones that do not overlap, in order of time.
   * Those of no length are added up by instant, and kept, since they show what the job was given.
   */
  static List<Allocation> flatten(List<Allocation> allocations) {
    if (allocations.size() == 1) {
      return allocations;
    }
    String pool = allocations.get(0).pool();
    SortedMap<Long, Long> changes = new TreeMap<>();
    Map<Long, Long> instants = new HashMap<>();
    for (Allocation allocation : allocations) {
      if (allocation.start == allocation.end) {
        instants.merge(allocation.start, allocation.milliGpus, Long::sum);
      } else {
        changes.merge(allocation.start, allocation.milliGpus, Long::sum);
        changes.merge(allocation.end, -allocation.milliGpus, Long::sum);
      }
    }
    List<Allocation> flat = new ArrayList<>();
    instants.forEach((time, given) -> flat.add(new Allocation(pool, time, time, given, "")));
    List<Allocation> placed =
        allocations.stream().filter(allocation -> !allocation.nodeList.isEmpty()).toList();
    long held = 0;
    long since = 0;
    for (Map.Entry<Long, Long> change : changes.entrySet()) {
      if (change.getValue() != 0
          || (held > 0 && !nodesAt(placed, change.getKey()).equals(nodesAt(placed, since)))) {
        if (held > 0) {
          flat.add(new Allocation(pool, since, change.getKey(), held, nodesAt(placed, since)));
        }
        held += change.getValue();
        since = change.getKey();
      }
    }
    flat.sort(Comparator.comparingLong(Allocation::start).thenComparingLong(Allocation::end));
    return flat;
  }

  private static String nodesAt(List<Allocation> placed, long time) {
    return placed.stream()
        .filter(allocation -> allocation.start <= time && time < allocation.end)
        .map(Allocation::nodeList)
        .collect(Collectors.joining(","));
  }

  long milliGpuMs() {
    return Math.multiplyExact(milliGpus, end - start);
  }
}
