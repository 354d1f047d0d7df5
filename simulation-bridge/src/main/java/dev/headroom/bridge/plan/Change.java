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

/**
 * One difference from the pool as it is today: a function of the site or, as a {@link MoreJobs}, of
 * its jobs.
 */
public interface Change extends Serializable {
  /**
   * The option and its value as they were typed, without the dashes that a spreadsheet would take
   * for a formula.
   */
  String typed();

  default PlannedSite applyTo(PlannedSite site) {
    return site;
  }

  /** Itself, unless it stands for several. */
  default List<Change> parts() {
    return List.of(this);
  }

  default String option() {
    return "--" + typed().split(" ", 2)[0];
  }

  default String value() {
    return typed().split(" ", 2)[1];
  }

  /** Another capacity. */
  record Capacity(String typed, long milliGpus) implements Change {
    @Override
    public PlannedSite applyTo(PlannedSite site) {
      return new PlannedSite(
          site.merged(), milliGpus, site.nodes(), site.policy(), site.maxTimeMillis());
    }
  }

  /** Pools joined into one. */
  record Merge(String typed, List<String> pools) implements Change {
    @Override
    public PlannedSite applyTo(PlannedSite site) {
      return new PlannedSite(
          true, site.milliGpus(), site.nodes(), site.policy(), site.maxTimeMillis());
    }
  }

  /** Pools that keep their own GPUs, and borrow from each other as Kueue's queues do. */
  record Cohort(String typed, List<String> pools) implements Change {
    @Override
    public PlannedSite applyTo(PlannedSite site) {
      return new PlannedSite(
          true, site.milliGpus(), site.nodes(), site.policy(), site.maxTimeMillis());
    }
  }

  /** Longer jobs run in pieces. */
  record MaxTime(String typed, long millis) implements Change {
    @Override
    public PlannedSite applyTo(PlannedSite site) {
      return new PlannedSite(site.merged(), site.milliGpus(), site.nodes(), site.policy(), millis);
    }
  }

  /** Another scheduler. */
  record OtherPolicy(String typed, PolicySpec policy) implements Change {
    @Override
    public PlannedSite applyTo(PlannedSite site) {
      return new PlannedSite(
          site.merged(), site.milliGpus(), site.nodes(), policy, site.maxTimeMillis());
    }
  }

  /**
   * The type of card in the nodes that a larger capacity adds.
   *
   * @param speed null for that of the pool's nodes of this type
   */
  record Card(String typed, String type, @Nullable Double speed) implements Change {
    @Override
    public PlannedSite applyTo(PlannedSite site) {
      return new PlannedSite(
          site.merged(),
          site.milliGpus(),
          today -> addedTo(site.nodes().apply(today)),
          site.policy(),
          site.maxTimeMillis());
    }

    /**
     * The nodes that are added are as large as the pool's own of this type, or else as its usual
     * one.
     */
    private Hardware addedTo(Hardware today) {
      if (today.nodes().isEmpty()) {
        throw new UserError("--card needs nodes. State them with --nodes or --node-size.");
      }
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
}
