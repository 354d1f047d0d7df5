package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Nodes;
import dev.headroom.simulation.engine.RunningOrder;
import dev.headroom.simulation.nodes.GpuPool;
import dev.headroom.simulation.nodes.NodeLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What running jobs and reservations take of each node from now on, for a plan in which jobs never
 * spill. Times count from now.
 */
final class NodeBookings {
  private record Booking(long start, long end, long amount) {}

  private final Engine engine;
  private final Nodes nodes;
  private final GpuPool pool;
  private final NodeLayout layout;
  private final boolean asSlurm;
  private final List<List<Booking>> bookings;

  /**
   * Takes whether to plan as Slurm does: by {@link CoarseEnds}, on {@link ConsecutiveNodes}, and
   * with reservations that keep every other job off their nodes, and not only off as many GPUs as
   * they need.
   */
  NodeBookings(Engine engine, Nodes nodes, boolean asSlurm) {
    this.nodes = nodes;
    this.engine = engine;
    this.asSlurm = asSlurm;
    pool = nodes.pool();
    layout = pool.layout();
    bookings = Stream.<List<Booking>>generate(ArrayList::new).limit(layout.nodes().size()).toList();
  }

  /** Starts again from the running jobs alone, and gives their expected ends, the soonest first. */
  long[] begin() {
    bookings.forEach(List::clear);
    RunningOrder running = engine.running();
    int soonest = running.size() - 1;
    long[] ends = new long[running.size()];
    Arrays.setAll(ends, rank -> Math.max(1, running.remaining(soonest - rank, engine.now())));
    if (asSlurm) {
      CoarseEnds.coarsen(ends, engine.now(), engine.source().units().ticksPerSecond());
    }
    for (int rank = 0; rank < ends.length; rank++) {
      addRunning(running.job(soonest - rank), ends[rank]);
    }
    return ends;
  }

  void addRunning(int job, long end) {
    pool.byNode(nodes.allocation(job).gpus(), engine.need(job))
        .forEach((node, amount) -> bookings.get(node).add(new Booking(0, end, amount)));
  }

  boolean hasRoom(int job, long start, long length) {
    return !place(job, start, length).isEmpty();
  }

  /** For a job that has room then. */
  void reserve(int job, long start, long length) {
    place(job, start, length)
        .forEach(
            (node, amount) ->
                bookings
                    .get(node)
                    .add(new Booking(start, start + length, asSlurm ? capacity(node) : amount)));
  }

  /**
   * Starts a job on nodes that have room for its whole length, and says whether their GPUs allowed
   * it.
   */
  boolean start(int job, long length) {
    return start(job, place(job, 0, length));
  }

  /**
   * Starts a job that fits while nothing is reserved. The tail gate has judged the GPUs of the
   * placement rule, so those stand.
   */
  void startUnopposed(int job) {
    if (asSlurm && !pool.rules().tailGate()) {
      long[] room = new long[bookings.size()];
      Arrays.setAll(room, node -> pool.free().onNode(node) * pool.perGpu());
      start(job, parts(engine.need(job), room));
    } else {
      engine.start(job);
    }
  }

  private boolean start(int job, Map<Integer, Long> parts) {
    if (engine.need(job) < pool.perGpu()) {
      engine.start(job);
      return true;
    }
    int[] gpus =
        parts.entrySet().stream()
            .flatMapToInt(
                part ->
                    IntStream.range(
                            layout.firstGpu(part.getKey()), layout.firstGpu(part.getKey() + 1))
                        .filter(pool.free()::isFree)
                        .limit(pool.gpusOf(part.getValue())))
            .toArray();
    if (gpus.length == pool.gpusOf(engine.need(job))) {
      nodes.start(job, gpus);
    }
    return engine.jobs().isRunning(job);
  }

  /** What a job would take of each node, by its number; nothing unless the fewest nodes do. */
  private Map<Integer, Long> place(int job, long start, long length) {
    long need = engine.need(job);
    long[] room = new long[bookings.size()];
    Arrays.setAll(room, node -> room(node, start, start + length));
    if (need >= pool.perGpu()) {
      Arrays.setAll(room, node -> room[node] - room[node] % pool.perGpu());
    }
    return parts(need, room);
  }

  private Map<Integer, Long> parts(long need, long[] room) {
    Map<Integer, Long> even = asSlurm && need >= pool.perGpu() ? evenParts(need, room) : Map.of();
    return even.isEmpty() ? compactParts(need, room) : even;
  }

  /**
   * Slurm's jobs ask for as many GPUs on each node. Unequal nodes may hold a job only otherwise.
   */
  private Map<Integer, Long> evenParts(long need, long[] room) {
    int gpus = pool.gpusOf(need);
    int nodes = layout.fewestNodes(gpus);
    long share = ((gpus - 1) / nodes + 1) * pool.perGpu();
    Map<Integer, Long> parts = new TreeMap<>();
    for (int node : ConsecutiveNodes.choose(room, share, nodes)) {
      parts.put(node, Math.min(share, need - share * parts.size()));
    }
    return parts;
  }

  /** As the placement rule compact chooses. This uses up the room that it takes. */
  private Map<Integer, Long> compactParts(long need, long[] room) {
    Map<Integer, Long> parts = new TreeMap<>();
    for (int nodesLeft = layout.fewestNodes(pool.gpusOf(need));
        nodesLeft > 0 && need > 0;
        nodesLeft--) {
      int best = 0;
      for (int node = 1; node < room.length; node++) {
        if (room[best] < need
            ? room[node] > room[best]
            : (room[node] >= need && room[node] < room[best])) {
          best = node;
        }
      }
      if (room[best] * nodesLeft < need) {
        return Map.of();
      }
      parts.put(best, Math.min(need, room[best]));
      need -= room[best];
      room[best] = 0;
    }
    return parts;
  }

  /**
   * The least that is free on a node at any time of a stretch. It falls only where a booking
   * begins.
   */
  private long room(int node, long from, long to) {
    long most = heldAt(node, from);
    for (Booking booking : bookings.get(node)) {
      if (booking.start() > from && booking.start() < to) {
        most = Math.max(most, heldAt(node, booking.start()));
      }
    }
    return Math.max(0, capacity(node) - most);
  }

  private long heldAt(int node, long time) {
    long held = 0;
    for (Booking booking : bookings.get(node)) {
      held += booking.start() <= time && time < booking.end() ? booking.amount() : 0;
    }
    return held;
  }

  private long capacity(int node) {
    return layout.size(node) * pool.perGpu();
  }
}
