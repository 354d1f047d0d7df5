package dev.headroom.ingest.capacity;

import dev.headroom.data.io.Location;
import dev.headroom.ingest.nodes.NodeOptions;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;

/**
 * What the user says about the sizes of pools. These are the options of the measure stage.
 *
 * @param files the absolute addresses of files of capacities, so that a later command finds them
 *     from any folder
 * @param milliGpus by POOL or TRACE/POOL; these win over the files
 */
public record CapacityOptions(
    List<String> files, SortedMap<String, Long> milliGpus, NodeOptions nodes) {
  public static final CapacityOptions NONE = of(List.of());

  /** An older manifest has no nodes. */
  public CapacityOptions {
    nodes = Objects.requireNonNullElse(nodes, NodeOptions.NONE);
  }

  /** Takes entries that are each POOL=N, or the name of a file. */
  public static CapacityOptions of(List<String> entries) {
    return new CapacityOptions(
        entries.stream()
            .filter(CapacityOptions::isFile)
            .map(file -> Location.of(file).toString())
            .toList(),
        PoolAmounts.parse("--capacity", entries.stream().filter(entry -> !isFile(entry)).toList()),
        NodeOptions.NONE);
  }

  public CapacityOptions with(NodeOptions otherNodes) {
    return new CapacityOptions(files, milliGpus, otherNodes);
  }

  private static boolean isFile(String entry) {
    return !entry.matches("(?s).*=[^/=]*") || entry.matches("(?is).*\\.(csv|tsv|txt)");
  }
}
