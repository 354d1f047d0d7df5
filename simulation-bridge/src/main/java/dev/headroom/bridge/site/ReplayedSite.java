package dev.headroom.bridge.site;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.quota.QuotaTree;
import dev.headroom.ingest.change.MoreNodes;
import dev.headroom.ingest.kueue.KueueQueues;
import dev.headroom.ingest.kueue.QuotaHolder;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.PolicyType;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The part of a site that one replay runs.
 *
 * @param pools the first takes the jobs that name none
 * @param nodes in the engine's order; none where the pools are only so many GPUs, or plain nodes
 * @param queues none unless the pools run together under Kueue
 * @param keepsHolds whether the limits, the downtime and the dependencies apply
 * @param ranksAsSlurm whether a job's partition and QOS bear on its priority
 * @param isFixed true for an explanation, in which every job arrives once, when the log says
 */
public record ReplayedSite(
    SiteModel model,
    List<String> pools,
    List<SiteNode> nodes,
    boolean keepsHolds,
    boolean ranksAsSlurm,
    boolean isFixed,
    KueueQueues queues)
    implements Serializable {
  public static final ReplayedSite NONE =
      new ReplayedSite(
          SiteModel.NONE, List.of(""), List.of(), false, false, false, KueueQueues.NONE);

  /** A node, with the pools that it serves. */
  public record SiteNode(ListedNode listed, Set<String> pools) implements Serializable {}

  /** Some pools as one queue, with no nodes of the site's. */
  public static ReplayedSite apart(
      SiteModel model, List<String> pools, boolean keepsHolds, PolicySpec policy) {
    return new ReplayedSite(
        model,
        pools,
        List.of(),
        keepsHolds,
        policy.has(PolicyType.Trait.RUNS_A_SITE),
        false,
        KueueQueues.NONE);
  }

  /**
   * Some pools on the site's nodes. Takes the GPUs of those that are to have more or fewer than
   * they list.
   */
  public static ReplayedSite onNodes(
      SiteModel model, List<String> pools, Map<String, Long> gpus, boolean keepsHolds) {
    Map<String, Set<String>> poolsOfNode = new HashMap<>();
    Map<String, ListedNode> byName = new HashMap<>();
    for (String pool : pools) {
      for (ListedNode node : requireNonNull(model.nodes().get(pool))) {
        poolsOfNode.computeIfAbsent(node.name(), any -> new HashSet<>()).add(pool);
        byName.put(node.name(), node);
      }
    }
    List<SiteNode> nodes =
        model.order().stream()
            .filter(byName::containsKey)
            .map(
                name ->
                    new SiteNode(
                        requireNonNull(byName.get(name)), requireNonNull(poolsOfNode.get(name))))
            .collect(Collectors.toCollection(ArrayList::new));
    new TreeMap<>(gpus).forEach((pool, wanted) -> resize(nodes, pool, wanted));
    return new ReplayedSite(model, pools, nodes, keepsHolds, true, false, KueueQueues.NONE);
  }

  /**
   * Some pools as ClusterQueues. Takes the capacity that each is to have, in thousandths of a GPU.
   * That of a queue with no quota of its own is an estimate, and only a difference from it counts.
   */
  public static ReplayedSite inQueues(
      SiteModel model,
      KueueQueues queues,
      Map<PoolRow, Long> capacities,
      List<String> pools,
      boolean keepsHolds) {
    KueueQueues resized = queues;
    for (Map.Entry<PoolRow, Long> pool : capacities.entrySet()) {
      QuotaHolder queue = requireNonNull(queues.queues().get(pool.getKey().pool()));
      boolean isEstimate =
          queue.nominal() == 0 && pool.getKey().capacitySource() == PoolRow.CapacitySource.PEAK;
      resized =
          resized.withQueue(
              queue.grownBy(
                  pool.getValue()
                      - (isEstimate ? pool.getKey().capacityMilliGpus() : queue.nominal())));
    }
    return new ReplayedSite(model, pools, List.of(), keepsHolds, false, false, resized);
  }

  public ReplayedSite fixed() {
    return new ReplayedSite(model, pools, nodes, keepsHolds, ranksAsSlurm, true, queues);
  }

  public boolean hasNodes() {
    return !nodes.isEmpty();
  }

  public boolean hasQueues() {
    return queues.hasAny();
  }

  /** Whether its pools are told apart within one replay, which then preempts as the site does. */
  public boolean isTogether() {
    return hasNodes() || hasQueues();
  }

  /** Of all nodes or quotas, in thousandths of a GPU. */
  public long capacity() {
    return hasQueues()
        ? Math.max(JobRow.MILLI, new QuotaTree(queues).total())
        : nodes.stream().mapToLong(node -> node.listed.gpus() * JobRow.MILLI).sum();
  }

  /** The largest job that each pool could ever start. Its pools must be together. */
  public Map<String, Long> reach() {
    Claims claims = new Claims(this);
    return pools.stream()
        .collect(
            Collectors.toMap(
                pool -> pool,
                pool -> hasQueues() ? claims.reach(pool) : capacity(pool),
                Math::max));
  }

  private long capacity(String pool) {
    return nodes.stream()
        .filter(node -> node.pools.contains(pool))
        .mapToLong(node -> node.listed.gpus() * JobRow.MILLI)
        .sum();
  }

  /** The pool of a job. */
  public String poolOf(JobRequest request) {
    return request.pool().isEmpty() ? pools.get(0) : request.pool();
  }

  /** Its nodes as the engine takes them. All their cards are alike. */
  public Hardware hardware(HardwareRules rules) {
    return hasQueues()
        ? Hardware.NONE
        : new Hardware(
            nodes.stream()
                .map(
                    node -> new Node(node.listed.name(), node.listed.gpus(), node.listed.type(), 1))
                .toList(),
            rules.waitingForNodes());
  }

  /**
   * A larger pool gains copies of its last node. A smaller one loses nodes of every kind in
   * proportion. The last may be a part of one.
   */
  private static void resize(List<SiteNode> nodes, String pool, long wanted) {
    List<SiteNode> own = nodes.stream().filter(node -> node.pools.contains(pool)).toList();
    long missing = wanted - own.stream().mapToLong(node -> node.listed.gpus()).sum();
    SiteNode last = own.get(own.size() - 1);
    for (int place = nodes.indexOf(last) + 1;
        missing > 0;
        missing -= nodes.get(place++).listed.gpus()) {
      nodes.add(
          place,
          new SiteNode(
              MoreNodes.copies(last.listed, 1, nodes.size())
                  .get(0)
                  .withGpus((int) Math.min(missing, last.listed.gpus())),
              last.pools));
    }
    Map<SiteNode, Double> shareBefore = new HashMap<>();
    for (List<SiteNode> kind :
        own.stream()
            .collect(
                Collectors.groupingBy(node -> List.of(node.listed.type(), node.listed.pools())))
            .values()) {
      IntStream.range(0, kind.size())
          .forEach(index -> shareBefore.put(kind.get(index), (double) index / kind.size()));
    }
    Deque<SiteNode> firstToGoLast =
        own.stream()
            .sorted(Comparator.comparingDouble(node -> requireNonNull(shareBefore.get(node))))
            .collect(Collectors.toCollection(ArrayDeque::new));
    while (missing < 0) {
      SiteNode node = firstToGoLast.removeLast();
      missing += node.listed.gpus();
      if (missing > 0) {
        nodes.set(
            nodes.indexOf(node), new SiteNode(node.listed.withGpus((int) missing), node.pools));
      } else {
        nodes.remove(node);
      }
    }
  }
}
