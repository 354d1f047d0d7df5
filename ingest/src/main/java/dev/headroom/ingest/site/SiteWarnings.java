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
            .flatMap(pool -> site.nodes(pool).stream())
            .collect(
                Collectors.groupingBy(ListedNode::name, LinkedHashMap::new, Collectors.counting()));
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
                                && site.nodes(pool).isEmpty()
                                && site.nodeSize(pool).isEmpty())
                    .map(PoolKey::pool)),
            about(
                "These types share a pool with others and have no speed, so they count as 1 (see"
                    + " --speed)",
                site.pools().stream().map(site::nodes).flatMap(this::typesWithoutSpeed)),
            about(
                "These nodes have no speed though others like them do, so they count as 1",
                site.pools().stream().map(site::nodes).flatMap(this::leftWithoutSpeed)),
            about(
                "A capacity is stated for pools that have no job in the log",
                site.statedCapacities().keySet().stream()
                    .filter(name -> site.pools().stream().noneMatch(pool -> pool.isNamed(name)))))
        .flatMap(Optional::stream)
        .toList();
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
