package dev.headroom.simulation.slurm;

import static java.util.Objects.requireNonNull;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Nodes;
import dev.headroom.simulation.nodes.GpuPool;
import dev.headroom.simulation.nodes.NodeAllocation;
import dev.headroom.simulation.nodes.NodeLayout;
import dev.headroom.simulation.site.JobKind;
import dev.headroom.simulation.site.Machines;
import dev.headroom.simulation.site.Shape;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.IntConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * What is free on each node of an engine, who holds the rest, and which nodes are out of service or
 * reserved.
 */
public final class NodeStates {
  static final long NEVER = Long.MAX_VALUE;

  /** Stands for an amount that is not known, and so is never short. */
  private static final long PLENTY = Long.MAX_VALUE / 4;

  /** Where CPUs are not known, a run of nodes is judged by its length and then by its free GPUs. */
  private static final long ROOM_OF_A_NODE = 1L << 32;

  private static final int NO_JOB = -1;
  private static final int JOURNAL = 1 << 12;

  /**
   * What one job holds of one node.
   *
   * @param order in which such jobs are preempted, least first
   */
  record Part(
      int job, int node, int gpus, long cpus, long memory, long end, int victimClass, long order) {}

  private record Edge(long time, Runnable change) {}

  final NodeLayout layout;
  final int[] gpus;
  final long[] cpus;
  final long[] memory;
  final long[] weights;

  /** For each node, by their expected ends. */
  final List<List<Part>> parts = new ArrayList<>();

  /** In how many ways each node is out of service. */
  final int[] down;

  /** Those that are announced and not over. */
  final List<Machines.Downtime> reservations = new ArrayList<>();

  /** The latest nodes to have changed, so that a {@link Room} need not look at all. */
  private final int[] journal = new int[JOURNAL];

  private long changes;
  private final Engine engine;
  private final Nodes nodes;
  private final Machines machines;
  private final boolean youngestFirst;
  private final Map<Integer, List<Part>> partsOfJob = new HashMap<>();
  private final PriorityQueue<Edge> edges =
      new PriorityQueue<>(Comparator.comparingLong(Edge::time));
  private final Map<BitSet, int[]> lists = new HashMap<>();
  private boolean hasBegun;

  /**
   * Takes whether the job that started last is the first to be preempted. Otherwise that is the one
   * on the fewest nodes.
   */
  public NodeStates(Engine engine, Nodes nodes, boolean youngestFirst) {
    this.engine = engine;
    this.nodes = nodes;
    this.youngestFirst = youngestFirst;
    layout = nodes.pool().layout();
    machines = engine.source().rules().machines();
    int count = layout.nodes().size();
    gpus = IntStream.range(0, count).map(layout::size).toArray();
    cpus = column(machine -> machine.cpus() == 0 ? PLENTY : machine.cpus());
    memory = column(machine -> machine.memory() == 0 ? PLENTY : machine.memory());
    weights = column(Machines.Machine::weight);
    down = new int[count];
    IntStream.range(0, count).forEach(node -> parts.add(new ArrayList<>()));
  }

  /** Notes a job that is running. */
  public void add(int job) {
    JobKind kind = engine.source().kind(engine.jobs().sizeClass(job));
    Shape shape = kind.shape();
    NodeAllocation allocation = nodes.allocation(job);
    Map<Integer, Long> needs = nodes.pool().byNode(allocation.gpus(), engine.need(job));
    long order =
        youngestFirst
            ? -allocation.start()
            : (long) kind.partition().victimClass() << 52
                | (long) needs.size() << 32
                | engine.jobs().tag(job);
    List<Part> own = new ArrayList<>(needs.size());
    needs.forEach(
        (node, need) ->
            own.add(
                new Part(
                    job,
                    node,
                    nodes.pool().gpusOf(need),
                    shape == null ? 0 : shape.cpusEach(),
                    shape == null ? 0 : shape.memoryEach(),
                    engine.now() + engine.estimatedRemaining(job),
                    kind.partition().victimClass(),
                    order)));
    own.forEach(part -> change(part, 1));
    partsOfJob.put(job, own);
  }

  public void remove(int job) {
    requireNonNull(partsOfJob.remove(job)).forEach(part -> change(part, -1));
  }

  /** Applies the downtime up to the engine's time, and gives the time of the next change. */
  public long catchUp() {
    if (!hasBegun) {
      begin();
    }
    while (!edges.isEmpty() && edges.element().time <= engine.now()) {
      edges.remove().change.run();
    }
    return edges.isEmpty() ? NEVER : edges.element().time;
  }

  /** Starts a job on some nodes that have room for it. */
  void start(int job, Shape shape, int[] chosen) {
    GpuPool pool = nodes.pool();
    int[] taken = new int[pool.gpusOf(engine.need(job))];
    int count = 0;
    for (int index = 0; index < chosen.length; index++) {
      int node = chosen[index];
      int until = Math.min(count + gpusOn(node, shape), taken.length - (chosen.length - 1 - index));
      for (int gpu = layout.firstGpu(node); count < until; gpu++) {
        if (pool.free().isFree(gpu)) {
          taken[count++] = gpu;
        }
      }
    }
    nodes.start(job, taken);
    add(job);
  }

  /** The numbers of some nodes. Many shapes have the same. */
  int[] listed(BitSet some) {
    return lists.computeIfAbsent(some, any -> some.stream().toArray());
  }

  int gpusOn(int node, Shape shape) {
    return Math.min(shape.gpusEach(), layout.size(node));
  }

  /** What Slurm compares nodes by when it chooses among them. */
  long room(int node) {
    return cpus[node] > PLENTY / 2 ? ROOM_OF_A_NODE + gpus[node] : cpus[node];
  }

  /**
   * Hands on each of some nodes that may have changed since a count of changes, and gives the
   * present count.
   */
  long forEachChanged(long since, BitSet among, IntConsumer action) {
    if (since < 0 || changes - since > Math.min(JOURNAL, gpus.length)) {
      for (int node = among.nextSetBit(0); node >= 0; node = among.nextSetBit(node + 1)) {
        action.accept(node);
      }
    } else {
      for (long change = since; change < changes; change++) {
        int node = journal[(int) (change % JOURNAL)];
        if (among.get(node)) {
          action.accept(node);
        }
      }
    }
    return changes;
  }

  private void begin() {
    hasBegun = true;
    for (int node = 0; node < gpus.length; node++) {
      // A forked engine may have lent GPUs to a job that no policy is told of.
      int lent = gpus[node] - nodes.pool().free().onNode(node);
      if (lent > 0) {
        change(new Part(NO_JOB, node, lent, 0, 0, NEVER, JobKind.Partition.SAFE, 0), 1);
      }
    }
    for (Machines.Downtime downtime : machines.downtime()) {
      if (downtime.foreseen()) {
        during(
            downtime.when().announced(),
            downtime.when().to(),
            () -> reservations.add(downtime),
            () -> reservations.remove(downtime));
      } else {
        during(
            downtime.when().from(),
            downtime.when().to(),
            () -> changeDown(downtime.nodes(), 1),
            () -> changeDown(downtime.nodes(), -1));
      }
    }
    for (Machines.Load load : machines.loads()) {
      Part part =
          new Part(
              NO_JOB,
              load.node(),
              0,
              load.cpus(),
              load.memory(),
              load.to(),
              JobKind.Partition.SAFE,
              0);
      during(load.from(), load.to(), () -> change(part, 1), () -> change(part, -1));
    }
  }

  private void during(long from, long to, Runnable begin, Runnable end) {
    if (to > Math.max(from, engine.now())) {
      edges.add(new Edge(from, begin));
      edges.add(new Edge(to, end));
    }
  }

  private void changeDown(BitSet some, int sign) {
    some.stream()
        .forEach(
            node -> {
              down[node] += sign;
              noteChange(node);
            });
  }

  private void change(Part part, int sign) {
    gpus[part.node] -= sign * part.gpus;
    cpus[part.node] -= sign * part.cpus;
    memory[part.node] -= sign * part.memory;
    List<Part> onNode = parts.get(part.node);
    if (sign < 0) {
      onNode.remove(part);
    } else {
      int place = onNode.size();
      while (place > 0 && onNode.get(place - 1).end > part.end) {
        place--;
      }
      onNode.add(place, part);
    }
    noteChange(part.node);
  }

  private void noteChange(int node) {
    journal[(int) (changes++ % JOURNAL)] = node;
  }

  private long[] column(ToLongFunction<Machines.Machine> value) {
    return (machines.all().isEmpty()
            ? Collections.nCopies(layout.nodes().size(), new Machines.Machine(0, 0, 0))
            : machines.all())
        .stream().mapToLong(value).toArray();
  }
}
