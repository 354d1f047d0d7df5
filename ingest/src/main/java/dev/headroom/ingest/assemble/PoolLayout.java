package dev.headroom.ingest.assemble;

import static java.util.Objects.requireNonNull;

import dev.headroom.ingest.read.Trace;
import dev.headroom.ingest.read.Traces;
import dev.headroom.ingest.record.PartitionUse;
import dev.headroom.ingest.rules.Preemption;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.tables.PartitionRow;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes pools of a Slurm log's partitions. Those that share GPUs are one pool, whether the site's
 * files or the log's own lists of nodes show it. A preemptible partition links nothing.
 */
public final class PoolLayout {
  private final Trace trace;
  private final Map<String, PartitionUse> uses;
  private final Preemption stated;
  private final SortedMap<String, Set<String>> nodes = new TreeMap<>();

  private PoolLayout(Trace trace, Site site) {
    this.trace = trace;
    uses = trace.findings().partitions();
    stated = new Preemption(site.rules().partitions(), site.rules().limits().qos(), Set.of());
    Set<String> used = new HashSet<>();
    uses.values().forEach(use -> used.addAll(use.nodes()));
    uses.forEach((partition, use) -> nodes.put(partition, new TreeSet<>(use.nodes())));
    /* A node without GPUs links nothing, and only a list of the nodes or the log shows which have some. */
    nodes.forEach(
        (partition, own) -> {
          site.nodes().listed().stream()
              .filter(node -> node.pools().contains(partition))
              .forEach(node -> own.add(node.name()));
          stated.partitions().named(partition).stream()
              .flatMap(listed -> listed.nodes().stream())
              .filter(
                  node ->
                      used.contains(node) || (used.isEmpty() && site.nodes().listed().isEmpty()))
              .forEach(own::add);
        });
  }

  /** A row for each partition with a job that asked for GPUs, in every trace. */
  public static List<PartitionRow> of(Traces traces, Site site, AssembleOptions options) {
    List<String> names = traces.all().stream().map(Trace::name).toList();
    return traces.all().stream()
        .flatMap(
            trace ->
                new PoolLayout(trace, site.isAbout(trace.name(), names) ? site : Site.UNKNOWN)
                    .rows(options).stream())
        .toList();
  }

  private List<PartitionRow> rows(AssembleOptions options) {
    Set<String> preemptible =
        nodes.keySet().stream().filter(this::isPreemptible).collect(Collectors.toSet());
    /* What the user has merged, or merged others into, stays as it is. */
    Set<String> chosen = new HashSet<>(options.merges().values());
    Set<String> linkable =
        nodes.keySet().stream()
            .filter(partition -> options.poolBy() == null && !preemptible.contains(partition))
            .filter(partition -> !chosen.contains(options.merged(trace, partition)))
            .collect(Collectors.toSet());
    Map<String, String> pools = new TreeMap<>();
    for (String partition : nodes.keySet()) {
      if (!linkable.contains(partition)) {
        pools.put(partition, options.merged(trace, partition));
      } else if (!pools.containsKey(partition)) {
        Set<String> members = linkedTo(partition, linkable);
        members.forEach(member -> pools.put(member, String.join("+", members)));
      }
    }
    Map<String, Set<String>> nodesOfPool = new HashMap<>();
    pools.forEach(
        (partition, pool) ->
            nodesOfPool.computeIfAbsent(pool, any -> new HashSet<>()).addAll(nodesOf(partition)));
    return pools.entrySet().stream()
        .map(
            one ->
                new PartitionRow(
                    trace.name(),
                    one.getValue(),
                    one.getKey(),
                    preemptible.contains(one.getKey()),
                    nodesOf(one.getKey()).equals(nodesOfPool.get(one.getValue())),
                    nodesOf(one.getKey()).isEmpty()
                        ? null
                        : String.join(",", nodesOf(one.getKey()))))
        .toList();
  }

  private Set<String> linkedTo(String first, Set<String> linkable) {
    Set<String> members = new TreeSet<>(Set.of(first));
    Deque<String> open = new ArrayDeque<>(members);
    while (!open.isEmpty()) {
      neighbours(open.remove()).filter(linkable::contains).filter(members::add).forEach(open::add);
    }
    return members;
  }

  /** Whether the jobs of another partition on its nodes can preempt all of its own. */
  private boolean isPreemptible(String partition) {
    PartitionUse own = requireNonNull(uses.get(partition));
    return neighbours(partition)
        .anyMatch(
            other -> {
              PartitionUse theirs = requireNonNull(uses.get(other));
              if (!stated.isStated()) {
                return own.showsPreemption() && !theirs.showsPreemption();
              }
              return stated.goesByQos()
                  ? !own.qos().isEmpty()
                      && theirs.qos().stream()
                          .anyMatch(qos -> stated.victimsOf(other, qos).containsAll(own.qos()))
                  : stated.outranks(other, partition);
            });
  }

  private Stream<String> neighbours(String partition) {
    return nodes.keySet().stream()
        .filter(other -> !other.equals(partition))
        .filter(other -> !Collections.disjoint(nodesOf(other), nodesOf(partition)));
  }

  private Set<String> nodesOf(String partition) {
    return requireNonNull(nodes.get(partition));
  }
}
