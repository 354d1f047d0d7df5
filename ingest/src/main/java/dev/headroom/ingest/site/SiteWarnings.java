package dev.headroom.ingest.site;

import dev.headroom.data.user.Words;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.tables.PoolKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What might mislead in a site that can be used all the same. */
public record SiteWarnings(SitePools site) {
  public List<String> all() {
    Map<String, Long> uses =
        site.pools().stream()
            .filter(pool -> !site.nodes(pool).isEmpty() && !site.isPreemptible(pool))
            .flatMap(pool -> site.nodes(pool).stream())
            .collect(
                Collectors.groupingBy(ListedNode::name, LinkedHashMap::new, Collectors.counting()));
    Map<String, Long> capacities = site.statedCapacities();
    return Stream.of(
            about("--nodes names pools that have no job in the log", idlePools(uses.keySet())),
            about(
                "Some nodes serve several pools, each of which is replayed as if it had them alone",
                uses.entrySet().stream().filter(use -> use.getValue() > 1).map(Map.Entry::getKey)),
            about(
                "No nodes are stated for some pools, whose GPUs stay interchangeable",
                site.pools().stream()
                    .filter(
                        pool ->
                            site.site().nodes().areStated()
                                && (site.isAbout(pool.trace())
                                    || !site.site().nodes().sizes().isEmpty())
                                && site.nodes(pool).isEmpty()
                                && site.nodeSize(pool).isEmpty())
                    .map(PoolKey::pool)),
            about(
                "These types share a pool with others and have no speed, so they count as 1 (see"
                    + " --speed)",
                site.pools().stream()
                    .filter(pool -> wasAskedAboutSpeeds())
                    .map(site::nodes)
                    .flatMap(this::typesWithoutSpeed)),
            about(
                "These nodes have no speed though others like them do, so they count as 1",
                site.pools().stream().map(site::nodes).flatMap(this::leftWithoutSpeed)),
            about(
                "These pools join partitions, of which none that has a stated capacity has all of"
                    + " the nodes. State the whole pool's capacity, or give its nodes",
                site.pools().stream()
                    .filter(
                        pool ->
                            site.nodes(pool).isEmpty()
                                && pool.pool().contains("+")
                                && pool.lookUp(capacities).isEmpty()
                                && pool.lookUpByAnyName(capacities).isPresent())
                    .map(PoolKey::pool)),
            about(
                "A capacity is stated for pools that have no job in the log",
                capacities.keySet().stream()
                    .filter(
                        name ->
                            site.site().capacities().files().stream()
                                .noneMatch(site.site()::wasFound))
                    .filter(name -> site.pools().stream().noneMatch(pool -> pool.isNamed(name)))))
        .flatMap(Optional::stream)
        .toList();
  }

  /**
   * Nodes that only lay beside the log are taken as they ran, and nobody has asked about their
   * speeds.
   */
  private boolean wasAskedAboutSpeeds() {
    Site.Nodes nodes = site.site().nodes();
    return !site.site().wasFound(nodes.file()) || !nodes.speeds().isEmpty();
  }

  private static Optional<String> about(String text, Stream<String> names) {
    return Optional.of(names.distinct().toList())
        .filter(all -> !all.isEmpty())
        .map(all -> text + ": " + Words.some(all, 10) + ".");
  }

  /** Where nodes are matched to pools by their type, only a pool with nodes left over counts. */
  private Stream<String> idlePools(Set<String> usedNodes) {
    boolean goesByName = site.namedPools().stream().anyMatch(site::isInLog);
    return site.listed().stream()
        .filter(node -> !site.site().wasFound(site.site().nodes().file()))
        .filter(node -> goesByName || !usedNodes.contains(node.name()))
        .flatMap(node -> node.pools().stream())
        .distinct()
        .filter(name -> !site.isInLog(name));
  }

  private Stream<String> typesWithoutSpeed(List<ListedNode> nodes) {
    Set<String> rated = typesWithSpeed(nodes);
    List<String> types = nodes.stream().map(ListedNode::type).distinct().toList();
    return types.stream()
        .filter(type -> types.size() > 1 && !type.isEmpty() && !rated.contains(type));
  }

  /**
   * The nodes whose speed looks forgotten: others of their type have one or, if they have no type,
   * any other does.
   */
  private Stream<String> leftWithoutSpeed(List<ListedNode> nodes) {
    Set<String> rated = typesWithSpeed(nodes);
    return nodes.stream()
        .filter(node -> site.statedSpeed(node).isEmpty())
        .filter(node -> node.type().isEmpty() ? !rated.isEmpty() : rated.contains(node.type()))
        .map(ListedNode::name);
  }

  private Set<String> typesWithSpeed(List<ListedNode> nodes) {
    return nodes.stream()
        .filter(node -> site.statedSpeed(node).isPresent())
        .map(ListedNode::type)
        .collect(Collectors.toSet());
  }
}
