package dev.headroom.ingest.nodes;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.source.Limits;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.Resource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The nodes that the user has stated, and which pool of a log each belongs to. */
public record StatedNodes(NodeOptions options, List<ListedNode> listed) {
  private static final String ONE_OF_THEM =
      " Leave one of them out or, if an earlier command gave it, take it back with --forget.";

  /** Reads the file that the options name. */
  public static StatedNodes of(NodeOptions options, Resource resource, Consumer<String> warn)
      throws IOException {
    return new StatedNodes(
        options,
        options.file() == null ? List.of() : NodeFile.read(options.file(), resource, warn));
  }

  /** Takes the nodes of that file, and the partitions that are merged into other pools. */
  public static StatedNodes of(
      NodeOptions options, List<ListedNode> listed, Map<String, String> merges) {
    return new StatedNodes(
        options,
        listed.stream()
            .map(
                node ->
                    node.in(
                        node.pools().stream()
                            .map(pool -> merges.getOrDefault(pool, pool))
                            .distinct()
                            .toList()))
            .toList());
  }

  public boolean isEmpty() {
    return listed.isEmpty() && options.sizes().isEmpty();
  }

  /** Refuses what contradicts the log's pools, or the capacities that are stated for them. */
  public void check(List<PoolKey> pools, Map<String, Long> capacities) {
    PoolKey.requireKnown(
        "--node-size",
        options.sizes().keySet().stream()
            .filter(name -> !name.equals(NodeOptions.EVERY_POOL))
            .toList(),
        pools);
    if (!listed.isEmpty() && pools.stream().allMatch(pool -> of(pool, pools).isEmpty())) {
      List<String> names = namesOfPools(listed);
      throw new UserError(
          "--nodes "
              + (names.isEmpty()
                  ? "does not say which pool each node is in"
                  : "names the pools " + Words.some(names, 10) + ", which the log does not have")
              + ". The log's pools are: "
              + Words.some(pools.stream().map(PoolKey::pool).toList(), 20)
              + ".");
    }
    requireKnownTypes(pools.stream().map(PoolKey::pool).toList());
    for (PoolKey pool : pools) {
      long gpus = gpus(of(pool, pools));
      if (gpus > 0
          && pool.lookUp(capacities).filter(stated -> stated != gpus * JobRow.MILLI).isPresent()) {
        throw new UserError(
            "--nodes gives the pool "
                + Words.quote(pool.pool())
                + " "
                + Words.count(gpus, "GPU")
                + ", and --capacity another number."
                + ONE_OF_THEM);
      }
      if (gpus > 0 && pool.lookUp(options.sizes()).isPresent()) {
        throw new UserError(
            "Both --nodes and --node-size give the nodes of the pool "
                + Words.quote(pool.pool())
                + "."
                + ONE_OF_THEM);
      }
    }
  }

  /**
   * Refuses a speed for a type that no node has. A pool that is cut into equal nodes can be named
   * as their type.
   */
  private void requireKnownTypes(List<String> pools) {
    List<String> types =
        Stream.concat(
                listed.stream().flatMap(StatedNodes::types),
                options.sizes().isEmpty() ? Stream.empty() : pools.stream())
            .distinct()
            .toList();
    for (String type : options.speeds().keySet()) {
      if (types.stream().noneMatch(type::equalsIgnoreCase)) {
        throw UserError.invalid(
            "--speed",
            Words.quote(type),
            types.isEmpty()
                ? "no node has a type; --nodes gives them"
                : "a type of the nodes: " + Words.some(types, 20));
      }
    }
  }

  /** The capacities that a file of nodes states, in thousandths of a GPU by TRACE/POOL. */
  public Map<String, Long> capacities(List<PoolKey> pools) {
    return pools.stream()
        .filter(pool -> !of(pool, pools).isEmpty())
        .collect(Collectors.toMap(PoolKey::toString, pool -> gpus(of(pool, pools)) * JobRow.MILLI));
  }

  /** What might mislead. */
  public List<String> warnings(List<PoolKey> pools) {
    List<String> warnings = new ArrayList<>();
    Map<String, Long> uses =
        pools.stream()
            .flatMap(pool -> of(pool, pools).stream())
            .collect(
                Collectors.groupingBy(ListedNode::name, LinkedHashMap::new, Collectors.counting()));
    boolean goesByName =
        namesOfPools(listed).stream()
            .anyMatch(name -> pools.stream().anyMatch(pool -> pool.isMeantBy(name, pools)));
    BiConsumer<String, List<String>> add =
        (text, names) -> {
          if (!names.isEmpty()) {
            warnings.add(text + ": " + Words.some(names, 10) + ".");
          }
        };
    add.accept(
        "--nodes names pools that have no job in the log",
        namesOfPools(listed).stream()
            .filter(name -> pools.stream().noneMatch(pool -> pool.isMeantBy(name, pools)))
            .filter(
                name ->
                    goesByName
                        || listed.stream()
                            .anyMatch(
                                node ->
                                    node.pools().contains(name) && !uses.containsKey(node.name())))
            .toList());
    add.accept(
        "Some nodes serve several pools, each of which is replayed as if it had them alone",
        uses.entrySet().stream().filter(use -> use.getValue() > 1).map(Map.Entry::getKey).toList());
    add.accept(
        "No nodes are stated for some pools, whose GPUs stay interchangeable",
        pools.stream()
            .filter(pool -> !isEmpty() && of(pool, pools).isEmpty() && size(pool).isEmpty())
            .map(PoolKey::pool)
            .toList());
    add.accept(
        "These types share a pool with others and have no speed, so they count as 1 (see --speed)",
        pools.stream()
            .map(pool -> of(pool, pools))
            .filter(nodes -> nodes.stream().map(ListedNode::type).distinct().count() > 1)
            .flatMap(this::typesWithoutSpeed)
            .distinct()
            .toList());
    add.accept(
        "These nodes have no speed though others like them do, so they count as 1",
        pools.stream().flatMap(pool -> leftWithoutSpeed(of(pool, pools))).distinct().toList());
    return warnings;
  }

  /**
   * The nodes of one of the log's pools; none if it has none stated. Takes its capacity in GPUs,
   * rounded up.
   */
  public List<NodeRow> rows(PoolKey pool, List<PoolKey> pools, long gpus) {
    List<ListedNode> own = of(pool, pools);
    if (!own.isEmpty() || size(pool).isEmpty()) {
      return own.stream().map(node -> row(pool, node, true)).toList();
    }
    int size = size(pool).orElseThrow();
    if (gpus / size > Limits.NODES) {
      throw UserError.invalid(
          "--node-size",
          size,
          "it cuts "
              + pool.pool()
              + " into more than the limit of "
              + Words.count(Limits.NODES, "node"));
    }
    String type =
        options.speeds().keySet().stream().anyMatch(pool.pool()::equalsIgnoreCase)
            ? pool.pool()
            : "";
    return LongStream.range(0, (gpus - 1) / size + 1)
        .mapToObj(
            index ->
                row(
                    pool,
                    new ListedNode(
                        "node-" + (index + 1),
                        List.of(),
                        (int) Math.min(size, gpus - index * size),
                        type,
                        null),
                    false))
        .toList();
  }

  private NodeRow row(PoolKey pool, ListedNode node, boolean isListed) {
    return new NodeRow(
        pool.trace(),
        pool.pool(),
        node.name(),
        node.gpus(),
        node.type().isEmpty() ? null : node.type(),
        statedSpeed(node).orElse(1.0),
        isListed);
  }

  /** The types of which no node has a speed. */
  private Stream<String> typesWithoutSpeed(List<ListedNode> nodes) {
    Set<String> rated = typesWithSpeed(nodes);
    return nodes.stream()
        .map(ListedNode::type)
        .filter(type -> !type.isEmpty() && !rated.contains(type));
  }

  /**
   * The names of the nodes whose speed looks forgotten: others of their type have one or, if they
   * have no type, any other does.
   */
  private Stream<String> leftWithoutSpeed(List<ListedNode> nodes) {
    Set<String> rated = typesWithSpeed(nodes);
    return nodes.stream()
        .filter(node -> statedSpeed(node).isEmpty())
        .filter(node -> node.type().isEmpty() ? !rated.isEmpty() : rated.contains(node.type()))
        .map(ListedNode::name);
  }

  private Set<String> typesWithSpeed(List<ListedNode> nodes) {
    return nodes.stream()
        .filter(node -> statedSpeed(node).isPresent())
        .map(ListedNode::type)
        .collect(Collectors.toSet());
  }

  /** A node with several types of card has the speed of its slowest. */
  private Optional<Double> statedSpeed(ListedNode node) {
    return options.speeds().entrySet().stream()
        .filter(speed -> types(node).anyMatch(speed.getKey()::equalsIgnoreCase))
        .map(Map.Entry::getValue)
        .min(Double::compare)
        .or(() -> Optional.ofNullable(node.speed()));
  }

  private Optional<Integer> size(PoolKey pool) {
    return pool.lookUp(options.sizes())
        .or(() -> Optional.ofNullable(options.sizes().get(NodeOptions.EVERY_POOL)));
  }

  /**
   * The nodes that name the pool, or else those whose type it is named for. A log that is one pool
   * has all nodes, where it or they name none.
   */
  private List<ListedNode> of(PoolKey pool, List<PoolKey> pools) {
    List<String> names =
        namesOfPools(listed).stream().filter(name -> pool.isMeantBy(name, pools)).toList();
    return Stream.<Predicate<ListedNode>>of(
            node -> node.pools().stream().anyMatch(names::contains),
            node -> node.type().equalsIgnoreCase(pool.pool()),
            node ->
                pools.size() == 1
                    && (pool.pool().equals(LogRecord.ONLY_POOL) || node.pools().isEmpty()))
        .map(belongs -> listed.stream().filter(belongs).toList())
        .filter(nodes -> !nodes.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private static Stream<String> types(ListedNode node) {
    return Arrays.stream(node.type().split("\\+")).filter(type -> !type.isEmpty());
  }

  private static List<String> namesOfPools(List<ListedNode> nodes) {
    return nodes.stream().flatMap(node -> node.pools().stream()).distinct().toList();
  }

  private static long gpus(List<ListedNode> nodes) {
    return nodes.stream().mapToLong(ListedNode::gpus).sum();
  }
}
