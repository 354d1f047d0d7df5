package dev.headroom.simulation.nodes;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a pool is made of. At a smaller capacity it has its first nodes, and at a larger one more
 * like its last full one.
 *
 * @param nodes in the order that breaks every tie; none for one node of speed 1 that has all GPUs
 */
public record Hardware(List<Node> nodes, HardwareRules rules) implements Serializable {
  /** GPUs that are interchangeable. */
  public static final Hardware NONE = new Hardware(List.of(), HardwareRules.USUAL);

  public Hardware {
    nodes = List.copyOf(nodes);
  }

  public boolean isPlain() {
    return nodes.isEmpty() && rules.equals(HardwareRules.USUAL);
  }

  /** Whether every job of whole GPUs has a place when enough are free, and takes as long on any. */
  public boolean treatsAllGpusAlike() {
    return nodes.stream().allMatch(node -> node.speed() == 1)
        && rules.with(PlacementRule.COMPACT, rules.tailGate()).equals(HardwareRules.USUAL);
  }

  /**
   * The node that a larger pool has more of: the last, unless that is a smaller one of the same
   * card as the one before it.
   */
  public Optional<Node> usualNode() {
    if (nodes.size() < 2) {
      return nodes.stream().findFirst();
    }
    Node last = nodes.get(nodes.size() - 1);
    Node before = nodes.get(nodes.size() - 2);
    return Optional.of(
        last.card().equals(before.card()) && last.gpus() < before.gpus() ? before : last);
  }

  /** The nodes that hold so many GPUs. The last may be a part of one. */
  public List<Node> nodesAt(int gpus) {
    Node usual = usualNode().orElseGet(() -> new Node("", gpus, "", 1));
    List<Node> chosen = new ArrayList<>();
    for (int missing = gpus; missing > 0; missing -= chosen.get(chosen.size() - 1).gpus()) {
      boolean listed = chosen.size() < nodes.size();
      Node node = listed ? nodes.get(chosen.size()) : usual;
      chosen.add(
          new Node(
              listed
                  ? node.name()
                  : nodes.isEmpty() ? "pool" : "added-" + (chosen.size() - nodes.size() + 1),
              Math.min(missing, node.gpus()),
              node.type(),
              node.speed()));
    }
    return chosen;
  }

  /** The same nodes with their speeds in proportion, so that the mean over all GPUs is 1. */
  public Hardware withMeanSpeedOne() {
    double mean =
        nodes.stream().mapToDouble(node -> node.gpus() * node.speed()).sum()
            / nodes.stream().mapToDouble(Node::gpus).sum();
    return new Hardware(
        nodes.stream()
            .map(
                node ->
                    new Node(
                        node.name(),
                        node.gpus(),
                        node.type(),
                        Math.max(
                            Node.LOWEST_SPEED, Math.min(Node.HIGHEST_SPEED, node.speed() / mean))))
            .toList(),
        rules);
  }
}
