package dev.headroom.bridge.plan;

import dev.headroom.data.user.UserError;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One difference from the pool as it is today. */
public sealed interface Change extends Serializable {
  /**
   * The option and its value as they were typed, without the dashes that a spreadsheet would take
   * for a formula.
   */
  String typed();

  default String option() {
    return "--" + typed().split(" ", 2)[0];
  }

  default String value() {
    return typed().split(" ", 2)[1];
  }

  /** New jobs of one size and length, at a rate. Their time limit is their length. */
  record AddAtRate(String typed, long milliGpus, long lengthMillis, double jobsAWeek)
      implements Change {}

  /** The new jobs of a table, at their own times. */
  record AddFromFile(String typed, String file) implements Change {}

  /** More of the log's own work, so that its GPU time grows by a factor. */
  record Growth(String typed, double factor) implements Change {}

  /** Another capacity. */
  record Capacity(String typed, long milliGpus) implements Change {}

  /**
   * The type of card in the nodes that a larger capacity adds.
   *
   * @param speed null for that of the pool's nodes of this type
   */
  record Card(String typed, String type, @Nullable Double speed) implements Change {
    /**
     * The nodes that are added are as large as the pool's own of this type, or else as its usual
     * one.
     */
    Hardware addedTo(Hardware today) {
      Optional<Node> own =
          today.nodes().stream().filter(node -> node.type().equalsIgnoreCase(type)).findFirst();
      if (own.isEmpty() && speed == null) {
        throw UserError.invalid(
            option(), value(), "a type that the pool's nodes have, or TYPE=SPEED, as in h100=2.5");
      }
      Node like = own.or(today::usualNode).orElseThrow();
      return new Hardware(
          Stream.concat(
                  today.nodes().stream(),
                  Stream.of(
                      new Node(
                          "new",
                          like.gpus(),
                          type,
                          Objects.requireNonNullElse(speed, like.speed()))))
              .toList(),
          today.rules());
    }
  }

  /** Pools joined into one. */
  record Merge(String typed, List<String> pools) implements Change {}

  /** Longer jobs run in pieces. */
  record MaxTime(String typed, long millis) implements Change {}

  /** Another scheduler. */
  record OtherPolicy(String typed, PolicySpec policy) implements Change {}
}
