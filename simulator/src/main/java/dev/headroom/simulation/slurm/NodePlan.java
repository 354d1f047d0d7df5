package dev.headroom.simulation.slurm;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.IntList;
import dev.headroom.simulation.engine.RunningOrder;
import dev.headroom.simulation.site.Machines;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The times for which each node is spoken for in one decision: by the site's reservations, and by
 * those of backfilling. Slurm's map of the future has one bit for each node, so a reservation takes
 * whole nodes. Times count from now.
 */
public final class NodePlan {
  private static final long NEVER = NodeStates.NEVER;

  private final Engine engine;
  private final NodeStates states;
  private final IntConsumer onPreemption;

  /** For each node, its reservations by their starts, as pairs of a start and an end. */
  private final long[][] times;

  private final int[] lengths;
  private final BitSet reserved = new BitSet();
  private final BitSet candidates = new BitSet();

  /** The nodes that may be among the first to have room for a job, and when each has. */
  private final IntList lookedAt = new IntList();

  private final long[] starts;
  private final long[] least;
  private @Nullable CoarseEnds coarse;

  /** Takes what to do with a running job that is to give way. */
  public NodePlan(Engine engine, NodeStates states, IntConsumer onPreemption) {
    this.engine = engine;
    this.states = states;
    this.onPreemption = onPreemption;
    lengths = new int[states.gpus.length];
    times = new long[lengths.length][0];
    starts = new long[lengths.length];
    least = new long[lengths.length];
  }

  /** Starts again from the site's reservations alone. */
  public void begin() {
    for (int node = reserved.nextSetBit(0); node >= 0; node = reserved.nextSetBit(node + 1)) {
      lengths[node] = 0;
    }
    reserved.clear();
    coarse = null;
    for (Machines.Downtime reservation : states.reservations) {
      long from = Math.max(0, reservation.when().from() - engine.now());
      reservation.nodes().stream()
          .forEach(node -> book(node, from, reservation.when().to() - engine.now()));
    }
  }

  /** No job of a shape that is longer than this can start now. It is 0 if none can. */
  public long longestNow(Room room) {
    if (!room.isEnough()) {
      return 0;
    }
    Arrays.fill(least, 0, room.shape.nodes(), 0);
    BitSet takeable = room.takeable();
    for (int node = takeable.nextSetBit(0); node >= 0; node = takeable.nextSetBit(node + 1)) {
      keepIfAmongLeast(-freeUntil(node), room.shape.nodes());
    }
    return -least[room.shape.nodes() - 1];
  }

  /**
   * Starts a job if it has nodes for its whole length, besides some that are closed to it, and says
   * whether it did.
   */
  public boolean start(int job, Room room, long length, BitSet closed) {
    if (!room.isEnough()) {
      return false;
    }
    int[] chosen;
    if (findCandidates(room.free(), length, closed) >= room.shape.nodes()) {
      chosen = choose(room);
    } else if (findCandidates(room.takeable(), length, closed) >= room.shape.nodes()) {
      Victims victims = Victims.of(room, candidates);
      victims.jobs().forEach(onPreemption::accept);
      chosen = victims.nodes();
    } else {
      return false;
    }
    states.start(job, room.shape, chosen);
    coarse = null;
    return true;
  }

  /**
   * Gives a job that cannot start now its earliest nodes, unless it would have those only beyond a
   * window. Says whether any of them has room for another job now.
   */
  public boolean reserve(Room room, long length, long window, Room other) {
    long tried = 0;
    long start = earliest(room, length, tried, window);
    // A node's gap may be over before the others are ready.
    while (room.shape.nodes() > 1 && start != tried && start <= window) {
      tried = start;
      start = earliest(room, length, tried, window);
    }
    if (start > window) {
      return false;
    }
    candidates.clear();
    for (int index = 0; index < lookedAt.size(); index++) {
      if (starts[index] == start) {
        candidates.set(lookedAt.get(index));
      }
    }
    boolean takesFromOther = false;
    for (int node : choose(room)) {
      book(node, start, start + length);
      takesFromOther |= other.takeable().get(node);
    }
    return takesFromOther;
  }

  /**
   * The time by which enough nodes have each begun a gap of some length, from a time on. It is past
   * the window if they do not within it.
   */
  private long earliest(Room room, long length, long from, long window) {
    long[] readyAt = room.readyAt();
    CoarseEnds ends = coarseEnds();
    long now = engine.now();
    int wanted = room.shape.nodes();
    Arrays.fill(least, 0, wanted, window + 1);
    lookedAt.clear();
    long latest = now + window;
    for (int node : room.eligible) {
      if (readyAt[node] <= latest) {
        long start =
            firstGap(
                node,
                Math.max(
                    from,
                    readyAt[node] == Room.NOW ? 0 : ends.of(Math.max(1, readyAt[node] - now))),
                length);
        if (start <= least[wanted - 1]) {
          starts[lookedAt.size()] = start;
          lookedAt.add(node);
          keepIfAmongLeast(start, wanted);
          latest = now + least[wanted - 1];
        }
      }
    }
    return least[wanted - 1];
  }

  private int[] choose(Room room) {
    return ConsecutiveNodes.choose(candidates, room.shape.nodes(), states::room, states.weights);
  }

  private int findCandidates(BitSet among, long length, BitSet closed) {
    candidates.clear();
    candidates.or(among);
    candidates.andNot(closed);
    for (int node = reserved.nextSetBit(0); node >= 0; node = reserved.nextSetBit(node + 1)) {
      if (freeUntil(node) < length) {
        candidates.clear(node);
      }
    }
    return candidates.cardinality();
  }

  private long freeUntil(int node) {
    return lengths[node] == 0 ? NEVER : times[node][0];
  }

  private long firstGap(int node, long from, long length) {
    long start = from;
    long[] own = times[node];
    for (int index = 0; index < lengths[node] && own[index] < start + length; index += 2) {
      start = Math.max(start, own[index + 1]);
    }
    return start;
  }

  private void book(int node, long from, long to) {
    if (lengths[node] == times[node].length) {
      times[node] = Arrays.copyOf(times[node], 2 * lengths[node] + 2);
    }
    long[] own = times[node];
    int index = lengths[node];
    for (; index > 0 && own[index - 2] > from; index -= 2) {
      own[index] = own[index - 2];
      own[index + 1] = own[index - 1];
    }
    own[index] = from;
    own[index + 1] = to;
    lengths[node] += 2;
    reserved.set(node);
  }

  /** Keeps so many of the least values, in rising order. */
  private void keepIfAmongLeast(long value, int count) {
    if (value < least[count - 1]) {
      int place = count - 1;
      for (; place > 0 && least[place - 1] > value; place--) {
        least[place] = least[place - 1];
      }
      least[place] = value;
    }
  }

  private CoarseEnds coarseEnds() {
    if (coarse == null) {
      RunningOrder running = engine.running();
      coarse =
          new CoarseEnds(
              rank -> Math.max(1, running.remaining(running.size() - 1 - rank, engine.now())),
              running.size(),
              engine.now(),
              engine.source().units().ticksPerSecond());
    }
    return coarse;
  }
}
