package dev.headroom.analysis.causes;

import dev.headroom.analysis.queue.SiteNodes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** What all jobs hold of each node's GPUs and which nodes are out, added up for each pool. */
final class NodeUse {
  /** What is free on each node counts as known while at most one GPU in this many is misplaced. */
  private static final long ONE_IN = 50;

  /** The sums of one pool, in thousandths of a GPU. */
  private static final class Totals {
    long capacity;
    long used;
    long preemptible;
    long unusedAndOut;

    /** On no node, or beyond what a node has. */
    long misplaced;
  }

  private final SiteNodes site;
  private final List<Totals> totals = new ArrayList<>();
  private final List<List<Totals>> totalsOfNode = new ArrayList<>();
  private final long[] used;
  private final long[] preemptible;

  /** How many outages a node is in now, and how many of those are no reservation. */
  private final int[] out;

  private final int[] down;

  NodeUse(SiteNodes site) {
    this.site = site;
    used = new long[site.all().size()];
    preemptible = new long[used.length];
    out = new int[used.length];
    down = new int[used.length];
    site.all().forEach(node -> totalsOfNode.add(new ArrayList<>(1)));
    for (BitSet nodes : site.ofPool()) {
      Totals pool = new Totals();
      totals.add(pool);
      nodes.stream().forEach(node -> totalsOfNode.get(node).add(pool));
      pool.capacity = nodes.stream().mapToLong(node -> site.all().get(node).gpus()).sum();
    }
  }

  /** Takes 1 at a run's start, and -1 at its end. */
  void change(int pool, SiteNodes.Places places, boolean isPreemptible, int sign) {
    for (int index = 0; index < places.nodes().length; index++) {
      int node = places.nodes()[index];
      count(node, -1);
      (isPreemptible ? preemptible : used)[node] += sign * places.gpus()[index];
      count(node, 1);
    }
    if (places.unplaced() > 0) {
      Totals own = totals.get(pool);
      own.used += isPreemptible ? 0 : sign * places.unplaced();
      own.preemptible += isPreemptible ? sign * places.unplaced() : 0;
      own.misplaced += sign * places.unplaced();
    }
  }

  void changeOut(int node, int sign) {
    count(node, -1);
    out[node] += sign;
    count(node, 1);
  }

  void changeDown(int node, int sign) {
    down[node] += sign;
  }

  boolean isDown(int node) {
    return down[node] > 0;
  }

  boolean knowsPlaces(int pool) {
    return site.areListed() && ONE_IN * totals.get(pool).misplaced <= totals.get(pool).capacity;
  }

  /** Claims a pool's GPUs that are in use or down, and gives its capacity. */
  long claim(int pool, GpuHours hours) {
    Totals own = totals.get(pool);
    hours.claim(GpuState.USED, own.used);
    hours.claim(GpuState.PREEMPTIBLE, own.preemptible);
    hours.claim(GpuState.DOWN, own.unusedAndOut);
    return own.capacity;
  }

  private void count(int node, int sign) {
    long free = site.all().get(node).gpus() - used[node] - preemptible[node];
    for (Totals pool : totalsOfNode.get(node)) {
      pool.used += sign * used[node];
      pool.preemptible += sign * preemptible[node];
      pool.unusedAndOut += out[node] > 0 ? sign * Math.max(0, free) : 0;
      pool.misplaced += sign * Math.max(0, -free);
    }
  }
}
