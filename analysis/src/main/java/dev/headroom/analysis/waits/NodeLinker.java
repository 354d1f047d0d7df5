package dev.headroom.analysis.waits;

import dev.headroom.analysis.queue.LogClock;
import dev.headroom.analysis.queue.SiteNodes;
import dev.headroom.analysis.queue.WalkedPool;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.rules.Downtime;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PartitionRow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Numbers the nodes of a trace's pools, and puts the site's downtime on them. */
final class NodeLinker {
  private final SitePools site;
  private final List<WalkedPool> pools;
  private final List<PartitionRow> partitions;
  private final LogClock clock;
  private final Consumer<String> remark;
  private final List<SiteNodes.Node> nodes = new ArrayList<>();
  private final Map<String, Integer> numbers = new HashMap<>();

  NodeLinker(
      SitePools site,
      List<WalkedPool> pools,
      List<PartitionRow> partitions,
      LogClock clock,
      Consumer<String> remark) {
    this.site = site;
    this.pools = pools;
    this.partitions = partitions;
    this.clock = clock;
    this.remark = remark;
  }

  /** Nodes are followed one by one in a Slurm log, and in any log whose downtime is stated. */
  SiteNodes link(boolean isSlurm, List<Downtime> downtime) {
    boolean areListed =
        (isSlurm || !downtime.isEmpty())
            && pools.stream().anyMatch(pool -> !site.nodes(pool.key()).isEmpty());
    boolean matter = !downtime.isEmpty() || pools.stream().anyMatch(WalkedPool::preemptible);
    if (areListed) {
      List<BitSet> ofPool = pools.stream().map(this::addListed).toList();
      return new SiteNodes(
          nodes, numbers, true, ofPool, outages(downtime, site.site().nodes().allCpus()));
    }
    if (matter && addFromLog()) {
      List<BitSet> ofPool = pools.stream().map(pool -> known(hosts(pool))).toList();
      return new SiteNodes(nodes, numbers, false, ofPool, outages(downtime, 0));
    }
    if (!downtime.isEmpty()) {
      remark.accept(
          "The site's downtime is not used, since it is not known which nodes the pools have. Add"
              + " what 'scontrol show node' prints.");
    }
    return SiteNodes.none(pools.size());
  }

  private BitSet addListed(WalkedPool pool) {
    for (ListedNode node : site.nodes(pool.key())) {
      add(
          node.name(),
          new SiteNodes.Node(
              node.gpus() * JobRow.MILLI,
              node.cpus(),
              node.memoryMb(),
              node.types().toList(),
              node.pools()));
    }
    return known(site.nodes(pool.key()).stream().map(ListedNode::name).toList());
  }

  /**
   * Where only the log names the nodes, each has an even part of its pool. That is enough to tell
   * whose GPUs a preemptible job holds, and how many an outage takes. False if it cannot be done.
   */
  private boolean addFromLog() {
    List<WalkedPool> owners = pools.stream().filter(pool -> !pool.preemptible()).toList();
    List<String> hosts = owners.stream().flatMap(pool -> hosts(pool).stream()).toList();
    if (hosts.isEmpty()
        || new HashSet<>(hosts).size() < hosts.size()
        || pools.stream().anyMatch(pool -> !pool.nodes().isEmpty())) {
      return false;
    }
    for (WalkedPool pool :
        Stream.concat(owners.stream(), pools.stream().filter(WalkedPool::preemptible)).toList()) {
      List<String> own = hosts(pool);
      for (int index = 0; index < own.size(); index++) {
        add(
            own.get(index),
            new SiteNodes.Node((pool.capacity() + index) / own.size(), 0, 0, List.of(), List.of()));
      }
    }
    return true;
  }

  private List<String> hosts(WalkedPool pool) {
    return partitions.stream()
        .filter(row -> row.key().equals(pool.key()))
        .flatMap(row -> row.nodeNames().stream())
        .distinct()
        .toList();
  }

  private void add(String name, SiteNodes.Node node) {
    if (numbers.putIfAbsent(name, nodes.size()) == null) {
      nodes.add(node);
    }
  }

  private BitSet known(Collection<String> names) {
    BitSet known = new BitSet();
    names.stream().map(numbers::get).filter(Objects::nonNull).forEach(known::set);
    return known;
  }

  /**
   * A reservation that lists no nodes, and whose CPUs are the whole cluster's, covers every node.
   */
  private List<SiteNodes.Outage> outages(List<Downtime> downtime, long allCpus) {
    List<SiteNodes.Outage> outages = new ArrayList<>();
    Set<String> unplaced = new TreeSet<>();
    Set<String> partial = new TreeSet<>();
    for (Downtime one : downtime) {
      boolean coversAll = one.nodes().isEmpty() && allCpus > 0 && one.cpus() >= allCpus;
      BitSet own = known(coversAll ? numbers.keySet() : one.nodes());
      if (one.nodes().isEmpty() && !coversAll) {
        unplaced.add(one.reservation());
      } else if (one.cpus() > 0
          && 2 * one.cpus() < own.stream().mapToLong(node -> nodes.get(node).cpus()).sum()) {
        partial.add(one.reservation());
      } else if (!own.isEmpty()) {
        String subject =
            one.isReservation()
                ? "reservation " + one.reservation() + " on " + clock.day(one.fromMs())
                : "";
        outages.add(new SiteNodes.Outage(subject, own, Long.MIN_VALUE, one.fromMs(), one.toMs()));
      }
    }
    if (!unplaced.isEmpty()) {
      remark.accept(
          "These reservations list no nodes, and are not used: "
              + Words.some(unplaced, 5)
              + ". Print them with 'sacctmgr -P show reservation"
              + " format=Cluster,Name,TRES,TimeStart,TimeEnd,NodeName'.");
    }
    if (!partial.isEmpty()) {
      remark.accept(
          "These reservations hold only some cores of their nodes, and are not used: "
              + Words.some(partial, 5)
              + ".");
    }
    outages.sort(Comparator.comparingLong(SiteNodes.Outage::from));
    return outages;
  }
}
