package dev.headroom.ingest.site;

import dev.headroom.data.user.Flags;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.kueue.QuotaHolder;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.source.Limits;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.PartitionRow;
import dev.headroom.ingest.tables.PoolKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A site matched to the pools of a log: which nodes and which capacity each pool has. */
public final class SitePools {
  private final Site site;
  private final List<PoolKey> pools;
  private final List<PartitionRow> partitions;

  /** With each partition under the name of the pool that it is merged into. */
  private final List<ListedNode> listed;

  private final Map<PoolKey, List<ListedNode>> nodesOfPool = new HashMap<>();

  /** For pools that are no partitions of Slurm's. */
  public SitePools(Site site, List<PoolKey> pools) {
    this(site, pools, List.of());
  }

  public SitePools(Site site, List<PoolKey> pools, List<PartitionRow> partitions) {
    this.site = site;
    this.partitions = partitions;
    this.pools = pools;
    Map<String, String> merges = site.capacities().merges();
    listed =
        site.nodes().listed().stream()
            .map(
                node ->
                    node.in(
                        node.pools().stream()
                            .map(pool -> merges.getOrDefault(pool, pool))
                            .distinct()
                            .toList()))
            .toList();
    pools.forEach(
        pool ->
            nodesOfPool.put(
                pool, listed.isEmpty() || !isAbout(pool.trace()) ? List.of() : match(pool)));
  }

  /**
   * Those that are stated outright, by a nominal quota or by listing nodes, in thousandths of a
   * GPU.
   */
  public Map<String, Long> capacities() {
    Map<String, Long> capacities = statedCapacities();
    for (PoolKey pool : pools) {
      QuotaHolder queue = site.rules().queues().queues().get(pool.pool());
      if (queue != null && queue.nominal() > 0 && pool.lookUp(capacities).isEmpty()) {
        capacities.put(pool.toString(), queue.nominal());
      }
    }
    pools.stream()
        .filter(pool -> gpus(pool) > 0)
        .forEach(pool -> capacities.put(pool.toString(), gpus(pool) * JobRow.MILLI));
    return capacities;
  }

  /** A pool's nodes; none if it has none stated. Takes its capacity in GPUs, rounded up. */
  public List<NodeRow> rows(PoolKey pool, long gpus) {
    if (!nodes(pool).isEmpty() || nodeSize(pool).isEmpty()) {
      return nodes(pool).stream().map(node -> row(pool, node, true)).toList();
    }
    int size = nodeSize(pool).orElseThrow();
    if (gpus / size > Limits.NODES) {
      throw UserError.invalid(
          Flags.NODE_SIZE,
          size,
          "it cuts "
              + pool.pool()
              + " into more than the limit of "
              + Words.count(Limits.NODES, "node"));
    }
    String type =
        site.nodes().speeds().keySet().stream().anyMatch(pool.pool()::equalsIgnoreCase)
            ? pool.pool()
            : "";
    return LongStream.range(0, (gpus - 1) / size + 1)
        .mapToObj(
            index ->
                new ListedNode(
                    "node-" + (index + 1),
                    List.of(),
                    (int) Math.min(size, gpus - index * size),
                    type,
                    null))
        .map(node -> row(pool, node, false))
        .toList();
  }

  public Site site() {
    return site;
  }

  public List<PoolKey> pools() {
    return pools;
  }

  List<ListedNode> listed() {
    return listed;
  }

  /** Those that a file lists for a pool. */
  public List<ListedNode> nodes(PoolKey pool) {
    return nodesOfPool.getOrDefault(pool, List.of());
  }

  long gpus(PoolKey pool) {
    return nodes(pool).stream().mapToLong(ListedNode::gpus).sum();
  }

  /** The pools that the nodes name, in the spelling of their file. */
  List<String> namedPools() {
    return listed.stream().flatMap(node -> node.pools().stream()).distinct().toList();
  }

  boolean isInLog(String name) {
    return pools.stream().anyMatch(pool -> pool.isMeantBy(name, pools));
  }

  /** Under the log's own spelling of each pool. */
  SortedMap<String, Long> statedCapacities() {
    SortedMap<String, Long> stated = site.capacities().all();
    SortedMap<String, Long> spelled = new TreeMap<>(stated);
    for (String name : stated.keySet()) {
      for (PoolKey pool : pools) {
        if (pool.isMeantBy(name, pools) && pool.lookUp(stated).isEmpty() && isAllOf(pool, name)) {
          spelled.remove(name);
          spelled.merge(pool.toString(), stated.get(name), Math::max);
        }
      }
    }
    return spelled;
  }

  /** Whether a name stands for all of a pool, and not for a partition on some of its nodes. */
  private boolean isAllOf(PoolKey pool, String name) {
    return PoolKey.plainSpelling(pool.toString()).equals(PoolKey.plainSpelling(name))
        || PoolKey.plainSpelling(pool.pool()).equals(PoolKey.plainSpelling(name))
        || partitions.stream()
            .anyMatch(
                row ->
                    row.key().equals(pool)
                        && row.hasAllNodes()
                        && new PoolKey(row.trace(), row.partition()).isMeantBy(name, List.of()));
  }

  /** Whether a pool is a ClusterQueue in a cohort. */
  public boolean mayBorrow(PoolKey pool) {
    QuotaHolder queue = site.rules().queues().queues().get(pool.pool());
    return queue != null && !queue.cohort().isEmpty();
  }

  boolean isPreemptible(PoolKey pool) {
    return PartitionRow.preemptiblePools(partitions).contains(pool);
  }

  public boolean isAbout(String trace) {
    return site.isAbout(trace, pools.stream().map(PoolKey::trace).collect(Collectors.toSet()));
  }

  /**
   * Whether a policy was set up by files among the inputs that do not tell of a trace, and was
   * never named.
   */
  public boolean isForOtherTraces(String policy, String trace) {
    return !isAbout(trace)
        && site.scheduler().policy() == null
        && site.wasFound(site.scheduler().file())
        && site.ownPolicy().filter(policy::equals).isPresent();
  }

  Optional<Integer> nodeSize(PoolKey pool) {
    return pool.lookUpByAnyName(site.nodes().sizes())
        .or(() -> Optional.ofNullable(site.nodes().sizes().get(Site.Nodes.EVERY_POOL)));
  }

  /** A node with several types of card has the speed of its slowest. */
  Optional<Double> statedSpeed(ListedNode node) {
    return site.nodes().speeds().entrySet().stream()
        .filter(speed -> node.types().anyMatch(speed.getKey()::equalsIgnoreCase))
        .map(Map.Entry::getValue)
        .min(Double::compare)
        .or(() -> Optional.ofNullable(node.speed()));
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

  /**
   * The nodes that name the pool, or else those whose type it is named for. A log that is one pool
   * has all nodes, where it or they name none.
   */
  private List<ListedNode> match(PoolKey pool) {
    List<String> names = namedPools().stream().filter(name -> pool.isMeantBy(name, pools)).toList();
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
}
