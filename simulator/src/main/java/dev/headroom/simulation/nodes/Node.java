package dev.headroom.simulation.nodes;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A machine whose GPUs are all alike.
 *
 * @param type its kind of card; empty if that is not known
 * @param speed how many times as fast as a card of speed 1 it computes
 */
public record Node(String name, int gpus, String type, double speed) implements Serializable {
  public static final double LOWEST_SPEED = 0.001;
  public static final double HIGHEST_SPEED = 1_000;

  public Node {
    if (gpus < 1) {
      throw new IllegalArgumentException(
          "Invalid GPUs of node " + name + ": " + gpus + " (1 or more)");
    }
    if (!(speed >= LOWEST_SPEED && speed <= HIGHEST_SPEED)) {
      throw new IllegalArgumentException(
          "Invalid speed of node " + name + ": " + speed + " (from 0.001 to 1,000)");
    }
  }

  /** So many GPUs of speed 1 in nodes of one size, of which the last may be a part. */
  public static List<Node> equal(int size, int gpus) {
    return IntStream.range(0, (gpus - 1) / size + 1)
        .mapToObj(
            index -> new Node("node-" + (index + 1), Math.min(size, gpus - index * size), "", 1))
        .toList();
  }

  /** What its kind of card is called in tables. */
  public String card() {
    return type.isEmpty()
        ? "speed " + BigDecimal.valueOf(speed).stripTrailingZeros().toPlainString()
        : type;
  }

  /** The same node, on a scale where another speed is 1. */
  public Node relativeTo(double otherSpeed) {
    return new Node(
        name, gpus, type, Math.max(LOWEST_SPEED, Math.min(HIGHEST_SPEED, speed / otherSpeed)));
  }
}
