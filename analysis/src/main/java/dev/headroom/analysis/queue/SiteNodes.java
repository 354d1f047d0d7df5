package dev.headroom.analysis.queue;

import static java.util.Objects.requireNonNull;

import dev.headroom.ingest.slurm.Hostlist;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The nodes that some linked pools share, each known by its place in the list.
 *
 * @param areListed false where only the log names them, and each has an even part of its pool
 * @param ofPool the nodes of each pool; none for a pool whose GPUs are only counted
 * @param outages in the order of their starts
 */
public record SiteNodes(
    List<Node> all,
    Map<String, Integer> numbers,
    boolean areListed,
    List<BitSet> ofPool,
    List<Outage> outages)
    implements Serializable {

  /** A node. GPUs are in thousandths, and an amount that is not known is 0. */
  public record Node(
      long gpus, long cpus, long memoryMb, List<String> types, List<String> partitions)
      implements Serializable {}

  /**
   * A time in which some nodes take no ordinary job.
   *
   * @param subject names a reservation; it is empty where nodes are drained or down
   * @param announced from when on a reservation keeps jobs from starting that would run into it
   */
  public record Outage(String subject, BitSet nodes, long announced, long from, long to)
      implements Serializable {
    public boolean isReservation() {
      return !subject.isEmpty();
    }
  }

  /**
   * What a run holds of each of its nodes. Slurm does not say, so that is divided evenly.
   *
   * @param unplaced its GPUs that are on none of these nodes
   */
  public record Places(int[] nodes, long[] gpus, long cpusEach, long memoryEach, long unplaced) {}

  /** For so many pools whose GPUs are only counted. */
  public static SiteNodes none(int pools) {
    return new SiteNodes(
        List.of(), Map.of(), false, Collections.nCopies(pools, new BitSet()), List.of());
  }

  public Places places(Request request, QueuedJob.Run run) {
    Integer only = numbers.get(run.nodeList());
    if (only != null) {
      return new Places(
          new int[] {only}, new long[] {run.gpus()}, request.cpus(), request.memoryMb(), 0);
    }
    Map<String, Long> shares = Hostlist.shares(run.nodeList(), run.gpus());
    int hosts = Math.max(1, shares.size());
    shares.keySet().removeIf(host -> !numbers.containsKey(host));
    long[] gpus = shares.values().stream().mapToLong(Long::longValue).toArray();
    return new Places(
        shares.keySet().stream().mapToInt(host -> requireNonNull(numbers.get(host))).toArray(),
        gpus,
        request.cpus() / hosts,
        request.memoryMb() / hosts,
        Math.max(0, run.gpus() - Arrays.stream(gpus).sum()));
  }

  /**
   * The nodes that a job could have started on: those of its partition that have its type of card.
   */
  public BitSet eligible(int pool, Request request) {
    BitSet own = those(ofPool.get(pool), node -> node.partitions.contains(request.partition()));
    return those(
        own, node -> node.types.stream().anyMatch(request.askedGpuType()::equalsIgnoreCase));
  }

  /**
   * Whether the job is one whose room is looked for on these nodes, or one that only takes some.
   */
  public boolean hold(QueuedJob job) {
    return job.pool() == QueuedJob.NO_POOL ? areListed : !ofPool.get(job.pool()).isEmpty();
  }

  /** All of them where none is wanted, since a name that no node has says nothing. */
  private BitSet those(BitSet nodes, Predicate<Node> wanted) {
    BitSet some = new BitSet();
    nodes.stream().filter(node -> wanted.test(all.get(node))).forEach(some::set);
    return some.isEmpty() ? nodes : some;
  }
}
