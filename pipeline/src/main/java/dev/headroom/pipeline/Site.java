package dev.headroom.pipeline;

import dev.headroom.data.io.Location;
import dev.headroom.ingest.capacity.CapacityOptions;
import dev.headroom.ingest.capacity.StatedCapacities;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.nodes.NodeFile;
import dev.headroom.ingest.nodes.NodeOptions;
import dev.headroom.ingest.nodes.StatedNodes;
import dev.headroom.ingest.tables.Resource;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * What an output folder has been told about its cluster. It holds the contents of the files that
 * were named too. A file is read again for as long as it is there, and is not missed once it is
 * gone.
 *
 * @param stated the options of all commands so far, each in the place of any earlier one that named
 *     the same thing
 */
record Site(
    CapacityOptions stated,
    StatedCapacities capacityFiles,
    List<ListedNode> listedNodes,
    SiteScheduler scheduler) {
  static final Site UNKNOWN =
      new Site(CapacityOptions.NONE, StatedCapacities.NONE, List.of(), SiteScheduler.UNKNOWN);

  /** This site with the parts that a command states, and all others as they were. */
  Site with(CapacityOptions now, Resource resource, Consumer<String> warn) throws IOException {
    List<String> files = now.files().isEmpty() ? stated.files() : now.files();
    StatedCapacities fromFiles =
        !now.files().isEmpty() || allExist(files)
            ? StatedCapacities.of(
                new CapacityOptions(files, new TreeMap<>(), NodeOptions.NONE), resource)
            : capacityFiles;
    NavigableMap<String, Long> typed = replacing(stated.milliGpus(), now.milliGpus());
    if (!now.files().isEmpty()) {
      fromFiles.milliGpus().keySet().stream()
          .filter(pool -> !now.milliGpus().containsKey(pool))
          .forEach(typed::remove);
    }
    NodeOptions nodes =
        new NodeOptions(
            now.nodes().file() == null ? stated.nodes().file() : now.nodes().file(),
            replacing(stated.nodes().sizes(), now.nodes().sizes()),
            replacing(stated.nodes().speeds(), now.nodes().speeds()));
    String file = nodes.file();
    return new Site(
        new CapacityOptions(files, typed, nodes),
        fromFiles,
        file != null && (now.nodes().file() != null || allExist(List.of(file)))
            ? NodeFile.read(file, resource, warn)
            : listedNodes,
        scheduler);
  }

  Site with(SiteScheduler other) {
    return new Site(stated, capacityFiles, listedNodes, other);
  }

  /** Speeds go with the last nodes that they could be for. */
  Site without(Set<SitePart> parts) {
    boolean capacity = !parts.contains(SitePart.CAPACITY);
    String file = parts.contains(SitePart.NODES) ? null : stated.nodes().file();
    SortedMap<String, Integer> sizes =
        parts.contains(SitePart.NODE_SIZE) ? new TreeMap<>() : stated.nodes().sizes();
    boolean speeds = !parts.contains(SitePart.SPEED) && (file != null || !sizes.isEmpty());
    return new Site(
        (capacity ? stated : CapacityOptions.NONE)
            .with(new NodeOptions(file, sizes, speeds ? stated.nodes().speeds() : new TreeMap<>())),
        capacity ? capacityFiles : StatedCapacities.NONE,
        file == null ? List.of() : listedNodes,
        (parts.contains(SitePart.SLURM_CONF) ? SiteScheduler.UNKNOWN : scheduler)
            .withPolicy(parts.contains(SitePart.POLICY) ? null : scheduler.policy()));
  }

  /** Those of which anything is known. */
  List<SitePart> parts() {
    return Arrays.stream(SitePart.values())
        .filter(part -> !without(Set.of(part)).equals(this))
        .toList();
  }

  /** Takes the pools that the present command names, which the log must have. */
  StatedCapacities capacities(Set<String> named) {
    return new StatedCapacities(
        replacing(capacityFiles.milliGpus(), stated.milliGpus()),
        new TreeSet<>(named),
        capacityFiles.merges());
  }

  StatedNodes nodes() {
    return StatedNodes.of(stated.nodes(), listedNodes, capacityFiles.merges());
  }

  /** A value for POOL replaces an earlier one for TRACE/POOL too, which would otherwise win. */
  private static <T> NavigableMap<String, T> replacing(
      Map<String, T> earlier, Map<String, T> later) {
    NavigableMap<String, T> both = new TreeMap<>(earlier);
    both.keySet()
        .removeIf(name -> later.keySet().stream().anyMatch(pool -> name.endsWith("/" + pool)));
    both.putAll(later);
    return both;
  }

  private static boolean allExist(List<String> files) throws IOException {
    for (String file : files) {
      if (!Location.of(file).exists()) {
        return false;
      }
    }
    return true;
  }
}
