package dev.headroom.analysis.evidence;

import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Request;
import dev.headroom.analysis.queue.SiteNodes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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

  /** For each reservation, the GPU time of the jobs that started in it. */
  private final double[] usedIn;

  /** The places of the outages that a start may still bear on. */
  private final List<Integer> near = new ArrayList<>();

  private final int[] reservations;
  private int nextOutage;
  private long starts;
  private long startsOverCpus;
  private long startsOverMemory;

  NodeEvidence(SiteNodes site) {
    this.site = site;
    outages = new ArrayList<>(site.outages());
    cpus = new long[site.all().size()];
    memory = new long[site.all().size()];
    usedIn = new double[outages.size()];
    reservations =
        IntStream.range(0, outages.size())
            .filter(index -> outages.get(index).isReservation())
            .toArray();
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
      countUse(places, run);
      checkOutages(
          places.nodes(),
          run.start(),
          isPreemptible ? run.start() : run.start() + request.timeLimit());
    }
  }

  /** The outages as the log shows them, with the share of each that jobs used. */
  List<DowntimeRow> downtime(String trace) {
    String[] names = new String[site.all().size()];
    site.numbers().forEach((name, number) -> names[number] = name);
    List<DowntimeRow> rows = new ArrayList<>();
    for (int index = 0; index < outages.size(); index++) {
      SiteNodes.Outage outage = outages.get(index);
      double gpus = outage.nodes().stream().mapToDouble(node -> site.all().get(node).gpus()).sum();
      rows.add(
          new DowntimeRow(
              trace,
              outage.isReservation() ? outage.subject() : null,
              outage.nodes().stream()
                  .mapToObj(node -> names[node])
                  .collect(Collectors.joining(",")),
              outage.announced() == Long.MIN_VALUE ? null : outage.announced(),
              outage.from(),
              outage.to() == Long.MAX_VALUE ? null : outage.to(),
              usedIn[index] == 0
                  ? 0
                  : usedIn[index] / gpus / ((double) outage.to() - (double) outage.from())));
    }
    return rows;
  }

  List<UncountedRow> uncounted(String trace) {
    List<UncountedRow> rows = new ArrayList<>();
    if (ONE_IN * startsOverCpus > starts) {
      rows.add(new UncountedRow(trace, UncountedRow.Kind.CPUS));
    }
    if (ONE_IN * startsOverMemory > starts) {
      rows.add(new UncountedRow(trace, UncountedRow.Kind.MEMORY));
    }
    return rows;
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

  private void countUse(SiteNodes.Places places, QueuedJob.Run run) {
    for (int index : reservations) {
      SiteNodes.Outage outage = outages.get(index);
      for (int part = 0;
          outage.from() <= run.start() && run.start() < outage.to() && part < places.nodes().length;
          part++) {
        usedIn[index] +=
            outage.nodes().get(places.nodes()[part])
                ? (double) places.gpus()[part]
                    * (double) (Math.min(run.end(), outage.to()) - run.start())
                : 0;
      }
    }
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
