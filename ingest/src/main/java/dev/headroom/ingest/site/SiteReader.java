package dev.headroom.ingest.site;

import dev.headroom.data.io.Location;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.nodes.NodeFile;
import dev.headroom.ingest.rules.Partition;
import dev.headroom.ingest.rules.Partitions;
import dev.headroom.ingest.slurm.SlurmScheduling;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.text.DateOrder;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Fills a site with what its files say.
 *
 * @param zone with the order of dates, how the user says that times are written
 */
public record SiteReader(
    Resource resource, ZoneId zone, @Nullable DateOrder dateOrder, Consumer<String> warn) {
  public SiteReader(Resource resource, Consumer<String> warn) {
    this(resource, ZoneOffset.UTC, null, warn);
  }

  /** Reads the files that a command names, which must exist. */
  public Site read(Site stated) throws IOException {
    return read(stated, Site.UNKNOWN);
  }

  /**
   * The same over a site that was stored. Its files are read again for as long as they are there,
   * unless the command names others.
   */
  public Site read(Site stated, Site stored) throws IOException {
    return read(stated, stored, warning -> {});
  }

  /**
   * The same with the files that lie among the inputs. They take the place of all that were found
   * before, and give way to what an option has stated, now or earlier.
   *
   * @param forgotten the parts that are not to be read from them
   */
  public Site read(Site stated, Site stored, SiteFiles found, Set<SitePart> forgotten)
      throws IOException {
    if (found.all().isEmpty()) {
      return read(stated, stored);
    }
    Site kept = stored.withoutFound();
    Site byOptions = stated.over(kept);
    Set<SitePart> leftOut = new HashSet<>(forgotten);
    if (byOptions.nodes().areStated()) {
      leftOut.add(SitePart.NODES);
    }
    if (byOptions.scheduler().file() != null) {
      leftOut.add(SitePart.SLURM_CONF);
    }
    if (!byOptions.capacities().files().isEmpty()) {
      leftOut.add(SitePart.CAPACITY);
    }

    return read(stated, new FoundSite(found, resource).stated(leftOut).over(kept), warn);
  }

  /** What the rules leave out is said once, when their files are found. */
  private Site read(Site stated, Site stored, Consumer<String> warnOfRules) throws IOException {
    Site.Capacities capacities =
        stated.capacities().files().isEmpty()
            ? stated.capacities()
            : CapacityFile.read(stated.capacities(), resource);
    Site both = new Site(capacities, stated.nodes(), stated.scheduler()).over(stored);
    boolean hasOldCapacities =
        capacities.files().isEmpty()
            && !both.capacities().files().isEmpty()
            && allExist(both.capacities().files());
    Rules rules = new RulesReader(zone, dateOrder, warnOfRules).read(both.rules());
    return new Site(
        hasOldCapacities ? CapacityFile.read(both.capacities(), resource) : both.capacities(),
        nodes(
            both.nodes(),
            stated.nodes().file() != null,
            both.wasFound(both.nodes().file()) ? rules.partitions() : Partitions.UNKNOWN),
        scheduler(
            both.scheduler(), stated.scheduler().file() != null, rules.states(SitePart.PARTITIONS)),
        rules,
        both.found());
  }

  /** Partitions that list their nodes win over what the file of nodes says. */
  private Site.Nodes nodes(Site.Nodes nodes, boolean isNamedNow, Partitions partitions)
      throws IOException {
    String file = nodes.file();
    if (file == null || !(isNamedNow || allExist(List.of(file)))) {
      return nodes;
    }
    List<ListedNode> all = NodeFile.all(file, resource, warn);
    Map<String, List<String>> partitionsOf = new HashMap<>();
    for (Partition partition : partitions.all()) {
      partition
          .nodes()
          .forEach(
              node ->
                  partitionsOf
                      .computeIfAbsent(node, any -> new ArrayList<>())
                      .add(partition.name()));
    }
    return new Site.Nodes(
        file,
        NodeFile.withGpus(file, all, resource).stream()
            .map(
                node ->
                    partitionsOf.isEmpty()
                        ? node
                        : node.in(partitionsOf.getOrDefault(node.name(), List.of())))
            .toList(),
        nodes.sizes(),
        nodes.speeds(),
        all.stream()
            .collect(Collectors.toMap(ListedNode::name, ListedNode::cpus, Math::max))
            .values()
            .stream()
            .mapToLong(Integer::longValue)
            .sum(),
        all.stream().map(ListedNode::name).distinct().count());
  }

  /** What the policy leaves out is said once, when the configuration is named. */
  private Site.Scheduler scheduler(Site.Scheduler scheduler, boolean isNamedNow, boolean knowsSite)
      throws IOException {
    String file = scheduler.file();
    if (file == null || !(isNamedNow || allExist(List.of(file)))) {
      return scheduler;
    }
    SlurmScheduling slurm = SlurmScheduling.read(file, knowsSite);
    if (isNamedNow) {
      slurm.remarks().forEach(warn);
    }
    return new Site.Scheduler(Location.of(file).toString(), slurm, scheduler.policy());
  }

  static boolean allExist(Collection<String> files) throws IOException {
    for (String file : files) {
      if (!Location.of(file).exists()) {
        return false;
      }
    }
    return true;
  }
}
