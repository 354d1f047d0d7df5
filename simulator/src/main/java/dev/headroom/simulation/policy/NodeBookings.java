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

  private final List<List<Booking>> bookings;

  NodeBookings(Engine engine, Nodes nodes) {
    this.nodes = nodes;
    this.engine = engine;

    pool = nodes.pool();
    layout = pool.layout();
    bookings = Stream.<List<Booking>>generate(ArrayList::new).limit(layout.nodes().size()).toList();
  }

  /** Starts again from the running jobs alone. */
  void begin() {
    bookings.forEach(List::clear);
    RunningOrder running = engine.running();
    for (int index = 0; index < running.size(); index++) {
      addRunning(running.job(index), Math.max(1, running.remaining(index, engine.now())));
    }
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
            (node, amount) -> bookings.get(node).add(new Booking(start, start + length, amount)));
  }

  /**
   * Starts a job on nodes that have room for its whole length, and says whether their GPUs allowed
   * it.
   */
  boolean start(int job, long length) {
    return start(job, place(job, 0, length));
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
    return compactParts(need, room);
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
