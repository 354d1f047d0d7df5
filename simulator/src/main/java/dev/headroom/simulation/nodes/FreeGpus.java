package dev.headroom.simulation.nodes;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The GPUs that no job holds any part of, and the model that each GPU last ran. Nodes are indexed
 * by how many they have free and by their speed, so that no rule has to look at them all.
 */
public final class FreeGpus {
  /** No node, and also no model. */
  public static final int NONE = -1;

  private final NodeLayout layout;
  private final BitSet free;
  private final int[] freeOnNode;
  private final int[] models;

  /** For each count of free GPUs from 1: the nodes that have it, and how many those are. */
  private final @Nullable BitSet[] nodesWith;

  private final int[] countWith;
  private final BitSet countsInUse = new BitSet();
  private final BitSet speedRanksWithAny = new BitSet();

  /** For each model, the free GPUs that hold it, fastest first. Null where no rule asks. */
  private final @Nullable Map<Integer, NavigableSet<Long>> warm;

  private int total;

  /** An empty pool. */
  FreeGpus(NodeLayout layout, boolean findsWarm) {
    this(layout, findsWarm, everyGpu(layout), noModels(layout));
  }

  private FreeGpus(NodeLayout layout, boolean findsWarm, BitSet free, int[] models) {
    this.layout = layout;
    this.free = free;
    this.models = models;
    freeOnNode = new int[layout.nodes().size()];
    nodesWith = new BitSet[layout.largestNode() + 1];
    countWith = new int[nodesWith.length];
    warm = findsWarm ? new HashMap<>() : null;
    for (int gpu = free.nextSetBit(0); gpu >= 0; ) {
      int node = layout.nodeOf(gpu);
      int count = 0;
      for (; gpu >= 0 && layout.nodeOf(gpu) == node; gpu = free.nextSetBit(gpu + 1)) {
        listAsWarm(gpu);
        count++;
      }
      change(node, count);
    }
  }

  FreeGpus copy() {
    return new FreeGpus(layout, warm != null, (BitSet) free.clone(), models.clone());
  }

  public NodeLayout layout() {
    return layout;
  }

  public int total() {
    return total;
  }

  public int onNode(int node) {
    return freeOnNode[node];
  }

  public boolean isFree(int gpu) {
    return free.get(gpu);
  }

  /** The model that a GPU last ran, or {@link #NONE}. */
  public int model(int gpu) {
    return models[gpu];
  }

  /** Whether so many GPUs are free on the fewest nodes that could hold them. */
  public boolean fitsOnFewestNodes(int gpus) {
    int nodesLeft = layout.fewestNodes(gpus);
    long found = 0;
    for (int count = countsInUse.length() - 1;
        count > 0 && nodesLeft > 0;
        count = countsInUse.previousSetBit(count - 1)) {
      int nodes = Math.min(nodesLeft, countWith[count]);
      found += (long) nodes * count;
      nodesLeft -= nodes;
    }
    return found >= gpus;
  }

  /**
   * The GPUs that {@code compact} would choose if only some of the free ones were allowed; empty if
   * those are too few. Nothing is taken.
   */
  public Optional<int[]> compactAmong(IntPredicate allowed, int count) {
    BitSet some = new BitSet();
    free.stream().filter(allowed).forEach(some::set);
    return some.cardinality() < count
        ? Optional.empty()
        : Optional.of(
            new FreeGpus(layout, false, some, models).take(PlacementRule.COMPACT, count, NONE));
  }

  int[] take(PlacementRule rule, int count, int model) {
    Choice choice = new Choice(count, model);
    rule.fill(this, choice);
    return choice.gpus();
  }

  void take(int gpu) {
    if (!free.get(gpu)) {
      throw new IllegalStateException("GPU " + gpu + " is held already");
    }
    unlist(gpu);
    change(layout.nodeOf(gpu), -1);
  }

  /** Frees the first so many of some GPUs, which are in ascending order. */
  void release(int[] gpus, int count) {
    for (int index = 0; index < count; ) {
      int node = layout.nodeOf(gpus[index]);
      int from = index;
      for (; index < count && layout.nodeOf(gpus[index]) == node; index++) {
        free.set(gpus[index]);
        listAsWarm(gpus[index]);
      }
      change(node, index - from);
    }
  }

  /** For a GPU that is held. */
  void setModel(int gpu, int model) {
    models[gpu] = model;
  }

  /** The node with the fewest free that has at least so many, or {@link #NONE}. */
  int fullestWith(int gpus) {
    int count = countsInUse.nextSetBit(gpus);
    return count < 0 ? NONE : nodesWith(count).nextSetBit(0);
  }

  int emptiest() {
    return nodesWith(countsInUse.length() - 1).nextSetBit(0);
  }

  int firstWithAny() {
    return layout.nodeOf(free.nextSetBit(0));
  }

  int fastestWithAny() {
    return layout.nodeAtSpeedRank(speedRanksWithAny.nextSetBit(0));
  }

  /** Adds as many of a node's free GPUs as the choice still lacks. */
  void takeFrom(int node, Choice choice) {
    int count = Math.min(choice.missing(), freeOnNode[node]);
    for (int taken = 0, gpu = layout.firstGpu(node); taken < count; taken++) {
      gpu = free.nextSetBit(gpu);
      unlist(gpu);
      choice.add(gpu);
    }
    change(node, -count);
  }

  /** The same from the free GPUs that hold the choice's model. */
  void takeWarm(Choice choice) {
    NavigableSet<Long> holding = requireNonNull(warm).get(choice.model());
    while (holding != null && !holding.isEmpty() && choice.missing() > 0) {
      int gpu = holding.first().intValue();
      take(gpu);
      choice.add(gpu);
    }
  }

  private void unlist(int gpu) {
    free.clear(gpu);
    if (warm != null && models[gpu] != NONE) {
      NavigableSet<Long> holding = requireNonNull(warm.get(models[gpu]));
      holding.remove(bySpeed(gpu));
      if (holding.isEmpty()) {
        warm.remove(models[gpu]);
      }
    }
  }

  private void listAsWarm(int gpu) {
    if (warm != null && models[gpu] != NONE) {
      warm.computeIfAbsent(models[gpu], model -> new TreeSet<>()).add(bySpeed(gpu));
    }
  }

  private long bySpeed(int gpu) {
    return (long) layout.speedRank(layout.nodeOf(gpu)) << 32 | gpu;
  }

  private void change(int node, int more) {
    int before = freeOnNode[node];
    int after = before + more;
    freeOnNode[node] = after;
    total += more;
    if (before > 0) {
      nodesWith(before).clear(node);
      if (--countWith[before] == 0) {
        countsInUse.clear(before);
      }
    }
    if (after > 0) {
      nodesWith(after).set(node);
      if (countWith[after]++ == 0) {
        countsInUse.set(after);
      }
    }
    if (before == 0 || after == 0) {
      speedRanksWithAny.set(layout.speedRank(node), after > 0);
    }
  }

  private BitSet nodesWith(int count) {
    BitSet nodes = nodesWith[count];
    if (nodes == null) {
      nodes = new BitSet();
      nodesWith[count] = nodes;
    }
    return nodes;
  }

  private static BitSet everyGpu(NodeLayout layout) {
    BitSet all = new BitSet();
    all.set(0, layout.gpus());
    return all;
  }

  private static int[] noModels(NodeLayout layout) {
    int[] models = new int[layout.gpus()];
    Arrays.fill(models, NONE);
    return models;
  }
}
