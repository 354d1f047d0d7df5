package dev.headroom.bridge.site;

import dev.headroom.analysis.evidence.DowntimeRow;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.Tables;
import dev.headroom.ingest.format.Format;
import dev.headroom.ingest.kueue.KueueQueues;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.rules.Downtime;
import dev.headroom.ingest.rules.Partition;
import dev.headroom.ingest.rules.Partitions;
import dev.headroom.ingest.rules.Preemption;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SitePart;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.PartitionRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.tables.TraceRow;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.PolicyType;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that a replay needs to know of one trace's site, today or as changed.
 *
 * @param nodes those that a file lists for each pool
 * @param order the names of all nodes, as their file has them
 * @param linked the pools that run together on those nodes under Slurm, or in the queues under
 *     Kueue; none if it is no such site
 * @param guests the pools that own no nodes, since their jobs can all be preempted
 * @param clusterNodes with {@code clusterCpus}, of the whole cluster, with GPUs or without
 * @param statesLimits whether files give the limits, so that none that was inferred applies
 * @param countsGpus false where the pools count processors
 */
public record SiteModel(
    Map<String, List<ListedNode>> nodes,
    List<String> order,
    List<String> linked,
    Set<String> guests,
    long clusterNodes,
    long clusterCpus,
    Partitions partitions,
    UsageLimits limits,
    boolean statesLimits,
    boolean countsGpus,
    List<DowntimeRow> downtime,
    LogEvidence evidence,
    KueueQueues queues)
    implements Serializable {
  public static final SiteModel NONE =
      new SiteModel(
          Map.of(),
          List.of(),
          List.of(),
          Set.of(),
          0,
          0,
          Partitions.UNKNOWN,
          UsageLimits.NONE,
          false,
          true,
          List.of(),
          LogEvidence.NONE,
          KueueQueues.NONE);

  /**
   * A reservation in which jobs used more of the GPU time than this was made for them, and is no
   * downtime.
   */
  private static final double MOST_USE_OF_DOWNTIME = 0.1;

  /** Each trace's site as it is today, by the trace's name. Needs the tables of the waits stage. */
  public static Map<String, SiteModel> read(Cluster cluster, Tables tables, SitePools site)
      throws IOException {
    Map<String, SiteModel> models = new HashMap<>();
    for (TraceRow trace : tables.read(TraceRow.TABLE)) {
      SiteModel bare = stated(tables, trace, site);
      LogEvidence evidence =
          LogEvidence.read(
              cluster, tables, trace, bare.linked.isEmpty() ? Set.of() : new HashSet<>(bare.order));
      models.put(
          trace.trace(),
          of(
              tables,
              trace,
              site,
              evidence.downtime().stream()
                  .filter(row -> row.usedShare() <= MOST_USE_OF_DOWNTIME)
                  .toList(),
              evidence));
    }
    return models;
  }

  /** What the files state of a trace's site, without what its log shows. */
  public static SiteModel stated(Tables tables, TraceRow trace, SitePools site) throws IOException {
    return of(tables, trace, site, List.of(), LogEvidence.NONE);
  }

  /** The same trace on a site that differs from today's. */
  public SiteModel changedTo(Tables tables, TraceRow trace, SitePools today, SitePools changed)
      throws IOException {
    List<Downtime> before = today.site().rules().downtimeOf(trace.trace());
    List<Downtime> after = changed.site().rules().downtimeOf(trace.trace());
    Set<Long> gone =
        before.stream()
            .filter(one -> !after.contains(one))
            .map(Downtime::fromMs)
            .collect(Collectors.toSet());
    Stream<DowntimeRow> added =
        after.stream()
            .filter(
                one ->
                    !before.contains(one) && (!one.nodes().isEmpty() || one.cpus() >= clusterCpus))
            .map(
                one ->
                    new DowntimeRow(
                        trace.trace(),
                        one.isReservation() ? one.reservation() : null,
                        String.join(",", one.nodes().isEmpty() ? order : one.nodes()),
                        null,
                        one.fromMs(),
                        one.toMs() == Long.MAX_VALUE ? null : one.toMs(),
                        0));
    return of(
        tables,
        trace,
        changed,
        Stream.concat(downtime.stream().filter(row -> !gone.contains(row.fromMs())), added)
            .toList(),
        evidence);
  }

  private static SiteModel of(
      Tables tables,
      TraceRow trace,
      SitePools pools,
      List<DowntimeRow> downtime,
      LogEvidence evidence)
      throws IOException {
    Site site = pools.isAbout(trace.trace()) ? pools.site() : Site.UNKNOWN;
    Map<String, List<ListedNode>> nodes = new TreeMap<>();
    pools.pools().stream()
        .filter(pool -> pool.trace().equals(trace.trace()) && !pools.nodes(pool).isEmpty())
        .forEach(pool -> nodes.put(pool.pool(), pools.nodes(pool)));
    Set<String> guests =
        PartitionRow.preemptiblePools(tables.read(PartitionRow.TABLE)).stream()
            .filter(pool -> pool.trace().equals(trace.trace()))
            .map(PoolKey::pool)
            .collect(Collectors.toSet());
    List<String> owned =
        nodes.entrySet().stream()
            .filter(pool -> !guests.contains(pool.getKey()))
            .flatMap(pool -> pool.getValue().stream())
            .map(ListedNode::name)
            .toList();
    // Pools that were kept apart though they share nodes, and cards of mixed speed, are replayed
    // pool by pool.
    boolean isLinked =
        trace.format().equals(Format.SACCT.family())
            && new HashSet<>(owned).size() == owned.size()
            && tables.read(NodeRow.TABLE).stream()
                    .filter(row -> row.trace().equals(trace.trace()))
                    .map(NodeRow::speed)
                    .distinct()
                    .count()
                == 1;
    KueueQueues queues =
        trace.format().equals(Format.KUEUE.family()) ? site.rules().queues() : KueueQueues.NONE;
    List<String> inQueues =
        pools.pools().stream()
            .filter(pool -> pool.trace().equals(trace.trace()))
            .map(PoolKey::pool)
            .filter(queues.queues()::containsKey)
            .toList();
    return new SiteModel(
        nodes,
        site.nodes().listed().stream().map(ListedNode::name).distinct().toList(),
        queues.hasAny() ? inQueues : isLinked ? List.copyOf(nodes.keySet()) : List.of(),
        guests,
        site.nodes().allNodes(),
        site.nodes().allCpus(),
        site.rules().partitions(),
        site.rules().limitsOf(trace.trace()),
        site.rules().states(SitePart.LIMITS),
        trace.resource() == Resource.GPU,
        downtime,
        evidence,
        queues);
  }

  /**
   * Whether a policy runs a pool together with the others, on the site's nodes or in its queues.
   */
  public boolean links(String pool, PolicySpec policy, HardwareRules rules) {
    if (queues.hasAny()) {
      return policy.has(PolicyType.Trait.RUNS_COHORTS)
          && linked.contains(pool)
          && !policy.runsOnNodes(Hardware.NONE);
    }
    HardwareRules own = policy.rules(rules).waitingForNodes();
    return policy.has(PolicyType.Trait.RUNS_A_SITE)
        && linked.contains(pool)
        && own.neverSpills()
        && !own.tailGate();
  }

  /** Those that a file lists for a pool, or else those that its jobs ran on. */
  Stream<String> namesOfNodes(String pool) {
    return nodes.containsKey(pool)
        ? nodes.get(pool).stream().map(ListedNode::name)
        : evidence.partitions().stream()
            .filter(row -> row.pool().equals(pool))
            .flatMap(row -> row.nodeNames().stream());
  }

  /** Who may preempt whom. Where the files say so, that follows them through any change. */
  Preemption preemption() {
    Preemption stated =
        new Preemption(
            partitions,
            limits.qos(),
            evidence.partitions().stream()
                .filter(PartitionRow::preemptible)
                .map(PartitionRow::partition)
                .collect(Collectors.toSet()));
    if (!stated.isStated()) {
      return stated;
    }
    List<String> names = partitions.all().stream().map(Partition::name).toList();
    return new Preemption(
        partitions,
        limits.qos(),
        names.stream()
            .filter(victim -> names.stream().anyMatch(other -> stated.outranks(other, victim)))
            .collect(Collectors.toSet()));
  }
}
