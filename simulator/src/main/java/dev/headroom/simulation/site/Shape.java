package dev.headroom.simulation.site;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * So many nodes, with so much on each.
 *
 * @param eligible the nodes that would do if they were empty, by their numbers
 * @param gpusEach or all that a node has, if that is less
 */
public record Shape(BitSet eligible, int nodes, int gpusEach, long cpusEach, long memoryEach) {
  /**
   * Some GPUs on the fewest of some nodes, which must have that many in all. Takes the GPUs of
   * every node.
   */
  public static Shape onFewestNodes(int gpus, BitSet allowed, IntUnaryOperator sizes) {
    List<Integer> bySize =
        allowed.stream()
            .boxed()
            .sorted(Comparator.comparingInt(node -> -sizes.applyAsInt(node)))
            .toList();
    BitSet largest = new BitSet();
    int nodes = 0;
    for (int held = 0; held < gpus; nodes++) {
      largest.set(bySize.get(nodes));
      held += sizes.applyAsInt(bySize.get(nodes));
    }
    int each = (gpus + nodes - 1) / nodes;
    BitSet eligible = new BitSet();
    allowed.stream().filter(node -> sizes.applyAsInt(node) >= each).forEach(eligible::set);
    // Unequal nodes may hold a job only in unequal parts.
    return eligible.cardinality() >= nodes
        ? new Shape(eligible, nodes, each, 0, 0)
        : new Shape(largest, nodes, sizes.applyAsInt(bySize.get(0)), 0, 0);
  }
}
