package dev.headroom.analysis.evidence;

import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Request;
import dev.headroom.analysis.queue.SiteNodes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Holds what the site says of its nodes against the jobs that ran on them.
 *
 * <ul>
 *   <li>Where jobs often hold more CPUs or memory than their node has, Slurm does not count those.
 *   <li>A node is back in service when a job starts on it, even if its event was never closed.
 *   <li>A reservation was not yet made when a job started whose time limit reaches into it.
 * </ul>
 */
final class NodeEvidence {
  /**
   * Uneven jobs on several nodes make a few nodes look overfull. More than one start in this many
   * is no such thing.
   */
  private static final long ONE_IN = 20;

  /** A job may start while the event that takes its node out is being recorded. */
  private static final long GRACE_MILLIS = 60_000;

  private final SiteNodes site;
  private final List<SiteNodes.Outage> outages;
  private final long[] cpus;
  private final long[] memory;

  /** The places of the outages that a start may still bear on. */
  private final List<Integer> near = new ArrayList<>();

  private int nextOutage;
  private long starts;
  private long startsOverCpus;
  private long startsOverMemory;

  NodeEvidence(SiteNodes site) {
    this.site = site;
    outages = new ArrayList<>(site.outages());
    cpus = new long[site.all().size()];
    memory = new long[site.all().size()];
  }

  /** Takes 1 at a run's start, and -1 at its end. */
  void change(Request request, QueuedJob.Run run, int sign, boolean isPreemptible) {
    SiteNodes.Places places = site.places(request, run);
    for (int node : places.nodes()) {
      cpus[node] += sign * places.cpusEach();
      memory[node] += sign * places.memoryEach();
      if (sign > 0) {
        starts++;
        startsOverCpus += cpus[node] > site.all().get(node).cpus() ? 1 : 0;
        startsOverMemory += memory[node] > site.all().get(node).memoryMb() ? 1 : 0;
      }
    }
    if (sign > 0) {
      checkOutages(
          places.nodes(),
          run.start(),
          isPreemptible ? run.start() : run.start() + request.timeLimit());
    }
  }

  SiteNodes corrected() {
    return new SiteNodes(
        site.all().stream()
            .map(
                node ->
                    new SiteNodes.Node(
                        node.gpus(),
                        ONE_IN * startsOverCpus > starts ? 0 : node.cpus(),
                        ONE_IN * startsOverMemory > starts ? 0 : node.memoryMb(),
                        node.types(),
                        node.partitions()))
            .toList(),
        site.numbers(),
        site.areListed(),
        site.ofPool(),
        outages);
  }

  private void checkOutages(int[] nodes, long start, long limitEnd) {
    while (nextOutage < outages.size() && outages.get(nextOutage).from() < limitEnd) {
      near.add(nextOutage++);
    }
    near.removeIf(
        index ->
            start
                >= (outages.get(index).isReservation()
                    ? outages.get(index).from()
                    : outages.get(index).to()));
    for (int index : near) {
      SiteNodes.Outage outage = outages.get(index);
      boolean contradicts =
          outage.isReservation() ? limitEnd > outage.from() : start > outage.from() + GRACE_MILLIS;
      if (contradicts && Arrays.stream(nodes).anyMatch(outage.nodes()::get)) {
        outages.set(
            index,
            new SiteNodes.Outage(
                outage.subject(),
                outage.nodes(),
                outage.isReservation() ? start : outage.announced(),
                outage.from(),
                outage.isReservation() ? outage.to() : start));
      }
    }
  }
}
