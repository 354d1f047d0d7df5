package dev.headroom.analysis.causes;

import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.queue.SiteNodes;
import dev.headroom.ingest.tables.JobRow;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The need of jobs for so many nodes with so much on each. It keeps count of the nodes that have
 * that, so a stretch costs the same however many nodes there are.
 */
final class Shape extends Need {
  private static final Reason OUT_OF_SERVICE =
      new Reason(Reason.Kind.DOWNTIME, "nodes out of service", false);
  private static final Reason NO_CPUS = new Reason(Reason.Kind.STRANDED, "CPUs", false);
  private static final Reason NO_MEMORY = new Reason(Reason.Kind.STRANDED, "memory", false);
  private static final Reason NEITHER = new Reason(Reason.Kind.STRANDED, "CPUs and memory", false);

  /** Nodes that are out are few if they have under one in this many of the GPUs. */
  private static final long FEW_IS_ONE_IN = 10;

  /**
   * A reservation whose nodes the jobs cannot have from some time on, since they would run into it.
   */
  record Closure(SiteNodes.Outage reservation, long since) {}

  record Key(long gpus, long nodes, long cpusEach, long memoryEach, List<Closure> closures) {
    static Key of(QueuedJob job, long nodes, List<Closure> closures) {
      return new Key(
          job.need(),
          nodes,
          job.request().cpus() / nodes,
          job.request().memoryMb() / nodes,
          closures);
    }
  }

  private final Key key;
  private final NodeView view;
  private final long gpusEach;
  private final long cpusEach;
  private final long memoryEach;
  private final BitSet closed = new BitSet();
  private Reason ofClosure = OUT_OF_SERVICE;
  private long nextChange = Long.MIN_VALUE;

  /** Of the nodes in service: their free GPUs, and how many have each part of the need. */
  private long freeGpus;

  private int withGpus;
  private int withGpusAndCpus;
  private int withGpusAndMemory;
  private int withAll;

  /** The same for the nodes that are down or closed. */
  private long freeGpusOut;

  private int withAllOut;

  /** Were every node empty: the GPUs in service, down and closed, and the nodes that would do. */
  private long gpusInService;

  private long gpusDown;
  private long gpusClosed;
  private int wouldDoInService;
  private int wouldDoOut;

  Shape(Key key, NodeView view) {
    super(view.space, key.gpus);
    this.key = key;
    this.view = view;
    long unit = key.gpus % JobRow.MILLI == 0 ? JobRow.MILLI : 1;
    gpusEach = key.gpus / unit / key.nodes * unit;
    cpusEach = key.cpusEach;
    memoryEach = key.memoryEach;
  }

  @Override
  @Nullable Reason findObstacle(long now) {
    if (now >= nextChange) {
      recount(now);
    }
    // A need that not even the empty nodes would meet was divided wrongly, and is only counted.
    long nodes =
        view.use.knowsPlaces(view.key.pool()) && wouldDoInService + wouldDoOut >= key.nodes
            ? key.nodes
            : 0;
    if (missing() <= 0 && withAll >= nodes) {
      return null;
    }
    if (isKeptByDowntime(nodes)) {
      return gpusClosed >= gpusDown ? ofClosure : OUT_OF_SERVICE;
    }
    if (missing() > 0) {
      return Reason.FULL;
    }
    if (withGpus < nodes) {
      return Reason.FRAGMENTED;
    }
    boolean hasCpus = withGpusAndCpus >= nodes;
    return hasCpus == (withGpusAndMemory >= nodes) ? NEITHER : hasCpus ? NO_MEMORY : NO_CPUS;
  }

  @Override
  long missing() {
    return gpus - freeGpus + view.unplaced;
  }

  @Override
  long nextChange() {
    return nextChange;
  }

  @Override
  void drop() {
    view.drop(key);
  }

  /** Adds a node as it is now to the counts, or with -1 takes it out of them. */
  void countFree(int node, boolean isDown, int sign) {
    long free = view.gpus[node];
    int hasGpus = free >= gpusEach ? sign : 0;
    int alsoCpus = view.cpus[node] >= cpusEach ? hasGpus : 0;
    boolean hasMemory = view.memory[node] >= memoryEach;
    if (isDown || closed.get(node)) {
      freeGpusOut += sign * free;
      withAllOut += hasMemory ? alsoCpus : 0;
    } else {
      freeGpus += sign * free;
      withGpus += hasGpus;
      withGpusAndCpus += alsoCpus;
      withGpusAndMemory += hasMemory ? hasGpus : 0;
      withAll += hasMemory ? alsoCpus : 0;
    }
  }

  /** The same for the node as it would be empty. */
  void countEmpty(int node, boolean isDown, int sign) {
    long all = sign * view.allGpus[node];
    int wouldDo =
        view.allGpus[node] >= gpusEach
                && view.allCpus[node] >= cpusEach
                && view.allMemory[node] >= memoryEach
            ? sign
            : 0;
    if (closed.get(node) || isDown) {
      gpusClosed += closed.get(node) ? all : 0;
      gpusDown += closed.get(node) ? 0 : all;
      wouldDoOut += wouldDo;
    } else {
      gpusInService += all;
      wouldDoInService += wouldDo;
    }
  }

  /**
   * A job that would fit on the nodes that are out is kept by them. But a large pool always has a
   * few out, and those do not explain a queue that asks for more than they hold.
   */
  private boolean isKeptByDowntime(long nodes) {
    long out = gpusDown + gpusClosed;
    if (out == 0 || gpus > gpusInService + out) {
      return false;
    }
    if (gpus > gpusInService || wouldDoInService < nodes) {
      return true;
    }
    boolean areTooFew =
        FEW_IS_ONE_IN * out < gpusInService + out && space.asked > Math.max(gpus, out);
    return missing() <= freeGpusOut && withAll + withAllOut >= nodes && !areTooFew;
  }

  /** Counts all nodes anew, at first and whenever a reservation begins or ceases to matter. */
  private void recount(long now) {
    closed.clear();
    nextChange = Long.MAX_VALUE;
    int most = 0;
    for (Closure closure : key.closures) {
      SiteNodes.Outage reservation = closure.reservation;
      if (now < reservation.to()) {
        nextChange = Math.min(nextChange, now < closure.since ? closure.since : reservation.to());
      }
      if (now >= closure.since && now < reservation.to()) {
        closed.or(reservation.nodes());
        ofClosure =
            reservation.nodes().cardinality() > most
                ? new Reason(Reason.Kind.DOWNTIME, reservation.subject(), false)
                : ofClosure;
        most = Math.max(most, reservation.nodes().cardinality());
      }
    }
    freeGpus = freeGpusOut = gpusInService = gpusDown = gpusClosed = 0;
    withGpus = withGpusAndCpus = withGpusAndMemory = withAll = withAllOut = 0;
    wouldDoInService = wouldDoOut = 0;
    BitSet nodes = view.key.nodes();
    for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
      countFree(node, view.use.isDown(node), 1);
      countEmpty(node, view.use.isDown(node), 1);
    }
  }
}
