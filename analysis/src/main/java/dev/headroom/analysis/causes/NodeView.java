package dev.headroom.analysis.causes;

import dev.headroom.analysis.queue.SiteNodes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The nodes as some waiting jobs see them: only their own, and with the jobs that they can preempt
 * gone.
 */
final class NodeView {
  /** Stands for an amount that is not known, and so is never short. */
  private static final long PLENTY = Long.MAX_VALUE / 2;

  /**
   * Jobs that agree in all of this share a view.
   *
   * @param victims the classes of job that they can preempt
   * @param victimClass their own
   */
  record Key(int pool, BitSet nodes, Set<String> victims, String victimClass) {}

  final Key key;
  final Space space = new Space();
  final NodeUse use;

  /** What each node has when it is empty, and what is free on it now. */
  final long[] allGpus;

  final long[] allCpus;
  final long[] allMemory;
  final long[] gpus;
  final long[] cpus;
  final long[] memory;

  /** What jobs of its pool hold on no known node. */
  long unplaced;

  private final Map<Shape.Key, Shape> shapeOfKey = new HashMap<>();
  private final List<Shape> shapes = new ArrayList<>();

  NodeView(Key key, SiteNodes site, NodeUse use) {
    this.key = key;
    this.use = use;
    allGpus = site.all().stream().mapToLong(SiteNodes.Node::gpus).toArray();
    allCpus =
        site.all().stream().mapToLong(node -> node.cpus() == 0 ? PLENTY : node.cpus()).toArray();
    allMemory =
        site.all().stream()
            .mapToLong(node -> node.memoryMb() == 0 ? PLENTY : node.memoryMb())
            .toArray();
    gpus = allGpus.clone();
    cpus = allCpus.clone();
    memory = allMemory.clone();
  }

  /**
   * Its jobs can stand behind the other's if they want some of the same nodes, and cannot preempt
   * them.
   */
  void meet(NodeView other) {
    if (key.nodes.intersects(other.key.nodes) && !key.victims.contains(other.key.victimClass)) {
      space.rivals.add(other.space);
    }
  }

  /** Whether some run of a job takes room here. */
  boolean isTakenBy(int pool, String victimClass, List<SiteNodes.Places> runs) {
    if (key.victims.contains(victimClass)) {
      return false;
    }
    for (SiteNodes.Places places : runs) {
      for (int node : places.nodes()) {
        if (key.nodes.get(node)) {
          return true;
        }
      }
      if (places.unplaced() > 0 && pool == key.pool) {
        return true;
      }
    }
    return false;
  }

  /** Takes 1 at a run's start, and -1 at its end. */
  void change(Visit visit, SiteNodes.Places places, int sign) {
    long held = visit.job.pool() == key.pool ? places.unplaced() : 0;
    unplaced += sign * held;
    for (int index = 0; index < places.nodes().length; index++) {
      int node = places.nodes()[index];
      if (key.nodes.get(node)) {
        count(node, -1, false);
        gpus[node] -= sign * places.gpus()[index];
        cpus[node] -= sign * places.cpusEach();
        memory[node] -= sign * places.memoryEach();
        count(node, 1, false);
        held += places.gpus()[index];
      }
    }
    space.holdings.addTo(visit.number, sign * held);
  }

  /** Takes a node out of every shape's counts before it changes, or puts it back afterwards. */
  void count(int node, int sign, boolean serviceChanges) {
    if (key.nodes.get(node)) {
      boolean isDown = use.isDown(node);
      for (Shape shape : shapes) {
        shape.countFree(node, isDown, sign);
        if (serviceChanges) {
          shape.countEmpty(node, isDown, sign);
        }
      }
    }
  }

  Shape shape(Shape.Key wanted) {
    Shape shape = shapeOfKey.get(wanted);
    if (shape == null) {
      shape = new Shape(wanted, this);
      shapeOfKey.put(wanted, shape);
      shapes.add(shape);
    }
    return shape;
  }

  void drop(Shape.Key unused) {
    shapes.remove(shapeOfKey.remove(unused));
  }
}
