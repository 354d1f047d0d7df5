package dev.headroom.simulation.slurm;

import dev.headroom.simulation.site.JobKind;
import dev.headroom.simulation.site.Shape;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;

/**
 * Which nodes have room for jobs of one shape, now and later. It looks again only at the nodes that
 * have changed.
 */
public final class Room {
  /** The time of a node that has room already. */
  static final long NOW = Long.MIN_VALUE;

  final Shape shape;
  final int[] eligible;
  private final NodeStates states;
  private final Set<Integer> victims;

  /**
   * The nodes with room as they are, and those with room once the jobs that can be preempted are
   * gone.
   */
  private final BitSet free = new BitSet();

  private final BitSet takeable;
  private int takeableCount;
  private long seen = -1;
  private final IntConsumer update = this::update;

  private long[] readyAt = new long[0];
  private long seenForTimes = -1;

  /** Takes the classes of job that its own can preempt. */
  public Room(NodeStates states, Shape shape, Set<Integer> victims) {
    this.states = states;
    this.shape = shape;
    eligible = states.listed(shape.eligible());
    this.victims = victims;
    takeable = victims.isEmpty() ? free : new BitSet();
  }

  /** Whether a job could start now, if need be by preempting, were no node reserved. */
  public boolean isEnough() {
    seen = states.forEachChanged(seen, shape.eligible(), update);
    return takeableCount >= shape.nodes();
  }

  /** As of the last call of {@link #isEnough}. */
  BitSet free() {
    return free;
  }

  BitSet takeable() {
    return takeable;
  }

  /** For each eligible node: when it will have room, by the time limits of its jobs. */
  long[] readyAt() {
    if (readyAt.length == 0) {
      readyAt = new long[states.gpus.length];
    }
    seenForTimes =
        states.forEachChanged(
            seenForTimes, shape.eligible(), node -> readyAt[node] = readyAt(node));
    return readyAt;
  }

  /**
   * The first jobs on a node that can be preempted, in their order, up to the one that makes room.
   */
  List<NodeStates.Part> victimsOn(int node) {
    List<NodeStates.Part> candidates = new ArrayList<>(states.parts.get(node));
    candidates.removeIf(part -> !isVictim(part));
    candidates.sort(Victims.ORDER);
    int count = 0;
    while (!hasRoomWithout(node, candidates.subList(0, count))) {
      count++;
    }
    return candidates.subList(0, count);
  }

  boolean hasRoomWithout(int node, List<NodeStates.Part> gone) {
    Lack lack = new Lack(node);
    gone.forEach(lack::gain);
    return lack.isMet();
  }

  /** What a node is short of for a job. */
  private final class Lack {
    private long gpus;
    private long cpus;
    private long memory;

    Lack(int node) {
      gpus = states.gpusOn(node, shape) - (long) states.gpus[node];
      cpus = shape.cpusEach() == 0 ? 0 : shape.cpusEach() - states.cpus[node];
      memory = shape.memoryEach() == 0 ? 0 : shape.memoryEach() - states.memory[node];
    }

    void gain(NodeStates.Part part) {
      gpus -= part.gpus();
      cpus -= part.cpus();
      memory -= part.memory();
    }

    void gainVictims(List<NodeStates.Part> parts) {
      for (int index = 0; !victims.isEmpty() && index < parts.size(); index++) {
        if (isVictim(parts.get(index))) {
          gain(parts.get(index));
        }
      }
    }

    boolean isMet() {
      return gpus <= 0 && cpus <= 0 && memory <= 0;
    }
  }

  private void update(int node) {
    Lack lack = new Lack(node);
    boolean isUp = states.down[node] == 0;
    takeableCount -= takeable.get(node) ? 1 : 0;
    free.set(node, isUp && lack.isMet());
    if (!victims.isEmpty()) {
      lack.gainVictims(states.parts.get(node));
      takeable.set(node, isUp && lack.isMet());
    }
    takeableCount += takeable.get(node) ? 1 : 0;
  }

  private long readyAt(int node) {
    List<NodeStates.Part> parts = states.parts.get(node);
    Lack lack = new Lack(node);
    lack.gainVictims(parts);
    long time = NOW;
    for (int index = 0; !lack.isMet() && index < parts.size(); index++) {
      if (!isVictim(parts.get(index))) {
        lack.gain(parts.get(index));
        time = parts.get(index).end();
      }
    }
    return states.down[node] == 0 && lack.isMet() ? time : NodeStates.NEVER;
  }

  private boolean isVictim(NodeStates.Part part) {
    return part.victimClass() != JobKind.Partition.SAFE && victims.contains(part.victimClass());
  }
}
