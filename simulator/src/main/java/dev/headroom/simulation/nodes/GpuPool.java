package dev.headroom.simulation.nodes;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Gives jobs their GPUs and takes them back. A need that is no whole number of GPUs takes only a
 * part of its last one, and a job of less than one GPU joins the fullest such GPU that has room.
 */
public final class GpuPool {
  private final HardwareRules rules;
  private final long perGpu;
  private final FreeGpus free;

  /** The room that is left on each GPU of which jobs hold parts, and the same in order of room. */
  private final Map<Integer, Long> room;

  private final NavigableSet<Long> byRoom;

  /** Takes the need of a job of one GPU. */
  public GpuPool(NodeLayout layout, HardwareRules rules, long perGpu) {
    this(
        rules,
        perGpu,
        new FreeGpus(layout, rules.placement() == PlacementRule.WARM),
        Map.of(),
        Set.of());
  }

  private GpuPool(
      HardwareRules rules, long perGpu, FreeGpus free, Map<Integer, Long> room, Set<Long> byRoom) {
    this.rules = rules;
    this.perGpu = perGpu;
    this.free = free;
    this.room = new HashMap<>(room);
    this.byRoom = new TreeSet<>(byRoom);
  }

  public GpuPool copy() {
    return new GpuPool(rules, perGpu, free.copy(), room, byRoom);
  }

  public FreeGpus free() {
    return free;
  }

  public NodeLayout layout() {
    return free.layout();
  }

  public HardwareRules rules() {
    return rules;
  }

  /** The need of a job of one GPU. */
  public long perGpu() {
    return perGpu;
  }

  /** How many GPUs a need touches. */
  public int gpusOf(long need) {
    return (int) (perGpu == 1 ? need : (need + perGpu - 1) / perGpu);
  }

  public boolean hasRoom(long need) {
    int gpus = gpusOf(need);
    return sharedWithRoom(need) != null
        || (rules.neverSpills() ? free.fitsOnFewestNodes(gpus) : gpus <= free.total());
  }

  /** Takes GPUs by the placement rule, for a need that has room. Gives them in ascending order. */
  public int[] take(long need, int model) {
    Long shared = sharedWithRoom(need);
    int[] gpus =
        shared == null
            ? free.take(rules.placement(), gpusOf(need), model)
            : new int[] {shared.intValue()};
    changeShare(gpus, need, -1);
    return gpus;
  }

  /**
   * Whether these GPUs are free or, for a need that takes a part of its last one, that has room.
   */
  public boolean canTake(int[] gpus, long need) {
    return Arrays.stream(gpus, 0, wholeAmong(gpus, need)).allMatch(free::isFree);
  }

  /** Takes GPUs that {@link #canTake can be taken}, whatever the rule. */
  public void take(int[] gpus, long need) {
    Arrays.stream(gpus, 0, wholeAmong(gpus, need)).forEach(free::take);
    changeShare(gpus, need, -1);
  }

  /** How many of these GPUs must be free: all, unless the last is shared and has room. */
  private int wholeAmong(int[] gpus, long need) {
    long part = need % perGpu;
    return part > 0 && room.getOrDefault(gpus[gpus.length - 1], 0L) >= part
        ? gpus.length - 1
        : gpus.length;
  }

  public void release(int[] gpus, long need) {
    free.release(gpus, changeShare(gpus, need, 1) ? gpus.length - 1 : gpus.length);
  }

  /** Whether all of these GPUs last ran a model. A job without one is never warm. */
  public boolean isWarm(int[] gpus, int model) {
    for (int gpu : gpus) {
      if (model == FreeGpus.NONE || free.model(gpu) != model) {
        return false;
      }
    }
    return true;
  }

  /** For GPUs that are held. */
  public void setModel(int[] gpus, int model) {
    for (int gpu : gpus) {
      free.setModel(gpu, model);
    }
  }

  /** What a need holds of each node that it has GPUs on, by the node's number. */
  public Map<Integer, Long> byNode(int[] gpus, long need) {
    Map<Integer, Long> held = new TreeMap<>();
    for (int index = 0; index < gpus.length; index++) {
      held.merge(layout().nodeOf(gpus[index]), Math.min(perGpu, need - index * perGpu), Long::sum);
    }
    return held;
  }

  private @Nullable Long sharedWithRoom(long need) {
    return need < perGpu ? byRoom.ceiling(need << 32) : null;
  }

  /**
   * Takes a need's part of its last GPU, or gives it back. Says whether that GPU is partly held
   * afterwards.
   */
  private boolean changeShare(int[] gpus, long need, int sign) {
    if (perGpu == 1 || need % perGpu == 0) {
      return false;
    }
    int gpu = gpus[gpus.length - 1];
    long before = Objects.requireNonNullElse(room.remove(gpu), perGpu);
    long after = before + sign * (need % perGpu);
    byRoom.remove(before << 32 | gpu);
    if (after < perGpu) {
      room.put(gpu, after);
      byRoom.add(after << 32 | gpu);
    }
    return after < perGpu;
  }
}
