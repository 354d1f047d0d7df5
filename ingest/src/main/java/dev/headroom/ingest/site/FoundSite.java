package dev.headroom.ingest.site;

import dev.headroom.ingest.slurm.SlurmConf;
import dev.headroom.ingest.slurm.SlurmScheduling;
import dev.headroom.ingest.tables.Resource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says which of the files that lie beside a log each part of the site is read from. */
record FoundSite(SiteFiles found, Resource resource) {
  /** The site that the files state, with all of them yet to be read. */
  Site stated(Set<SitePart> leftOut) throws IOException {
    List<SiteFile> settings = found.first(SiteFile.Kind.SETTINGS, SiteFile.Kind.SLURM_CONF);
    String nodes = leftOut.contains(SitePart.NODES) ? null : nodesFile();
    List<String> capacities = new ArrayList<>();
    if (nodes == null) {
      for (SiteFile file : found.first(SiteFile.Kind.PARTITIONS)) {
        if (CapacityFile.statesAny(SlurmConf.read(file.address()), resource)) {
          capacities.add(file.address());
        }
      }
    }
    boolean hasScheduler =
        !leftOut.contains(SitePart.SLURM_CONF)
            && !settings.isEmpty()
            && SlurmScheduling.backfills(SlurmConf.read(settings.get(0).address()));
    return new Site(
            new Site.Capacities(capacities, Map.of(), Map.of(), Map.of()),
            new Site.Nodes(nodes, List.of(), Map.of(), Map.of()),
            new Site.Scheduler(hasScheduler ? settings.get(0).address() : null, null, null),
            Rules.unread(filesOfRules(settings)),
            found)
        .without(leftOut);
  }

  private SortedMap<SitePart, List<SiteFile>> filesOfRules(List<SiteFile> settings)
      throws IOException {
    List<SiteFile> limits =
        both(found.first(SiteFile.Kind.QOS), found.first(SiteFile.Kind.ASSOCIATIONS));
    SortedMap<SitePart, List<SiteFile>> files =
        new TreeMap<>(
            Map.of(
                SitePart.PARTITIONS,
                both(found.first(SiteFile.Kind.PARTITIONS, SiteFile.Kind.SLURM_CONF), settings),
                SitePart.LIMITS,
                limits.isEmpty() ? limits : both(limits, settings),
                SitePart.DOWNTIME,
                both(found.first(SiteFile.Kind.EVENTS), found.first(SiteFile.Kind.RESERVATIONS)),
                SitePart.WINDOW,
                found.first(SiteFile.Kind.COLLECTION),
                SitePart.QUEUES,
                found.first(SiteFile.Kind.QUEUES)));
    files.values().removeIf(List::isEmpty);
    return files;
  }

  /** A configuration may leave its nodes, or their GPUs, to be found out at run time. */
  private @Nullable String nodesFile() throws IOException {
    for (SiteFile file : found.first(SiteFile.Kind.NODES, SiteFile.Kind.SLURM_CONF)) {
      if (file.kind() == SiteFile.Kind.NODES || listsNodes(SlurmConf.read(file.address()))) {
        return file.address();
      }
    }
    return found.first(SiteFile.Kind.NODE_SUMMARY).stream()
        .map(SiteFile::address)
        .findFirst()
        .orElse(null);
  }

  private boolean listsNodes(SlurmConf conf) {
    return conf.entities(SlurmConf.NODE).stream()
        .anyMatch(line -> resource == Resource.CPU || line.get("Gres").contains("gpu"));
  }

  private static List<SiteFile> both(List<SiteFile> some, List<SiteFile> more) {
    return Stream.concat(some.stream(), more.stream()).distinct().toList();
  }
}
