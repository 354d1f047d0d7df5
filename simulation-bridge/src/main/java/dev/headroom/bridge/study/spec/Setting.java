package dev.headroom.bridge.study.spec;

import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.nodes.PlacementRule;
import dev.headroom.simulation.workload.Scheduler;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/** The keys that describe a workload, each with the check of its value. */
@SuppressWarnings("ImmutableEnumChecker") // Each check is a stateless lambda.
public enum Setting {
  GPUS(node -> node.whole(1, 1_000_000)),
  LOAD(node -> node.number(load -> load >= 0.01 && load <= 2, "a load from 0.01 to 2")),
  NEEDS(node -> node.items().forEach(need -> need.whole(1, 1_000_000))),
  WEIGHTS(
      node ->
          node.items().forEach(weight -> weight.number(value -> value > 0, "a weight above 0"))),
  WEIGHT_RATIO(
      node -> node.number(ratio -> ratio > 0 && ratio <= 100, "a number above 0, up to 100")),
  NEEDS_AT_GPUS(node -> node.whole(1, 1_000_000)),
  CONCURRENCY(node -> node.number(jobs -> jobs > 0, "a number above 0")),
  FREQUENCY(
      node -> {
        if (!node.text().equals(Setting.FLOOR)) {
          node.number(
              share -> share > 0 && share < 1, "a share between 0 and 1, or the word floor");
        }
      }),
  RATIO(node -> node.number(ratio -> ratio > 0 && ratio <= 1, "a share above 0, up to 1")),
  LARGE_NEED(node -> node.whole(1, 1_000_000)),
  DURATIONS(node -> node.oneOf(List.of("exponential", "log-normal"))),
  VARIATION(
      node ->
          node.number(variation -> variation >= 0 && variation <= 100, "a number from 0 to 100")),
  ESTIMATE_ERROR(
      node ->
          node.number(
              sigma -> sigma >= 0 && sigma <= Scheduler.MOST_ESTIMATE_ERROR,
              "a number from 0 to 2")),
  TIME_LIMIT(
      node ->
          node.number(
              limit -> limit > 0 && limit <= 10_000,
              "a number of mean durations above 0, up to 10,000")),
  RESTART_COST(
      node ->
          node.number(
              cost -> cost >= 0 && cost <= Scheduler.MOST_RESTART_COST,
              "a number of mean durations from 0 to 100")),
  NODE_SIZE(node -> node.whole(1, 1_000_000)),
  SPEEDS(
      node ->
          node.items()
              .forEach(
                  speed ->
                      speed.number(
                          value -> value >= Node.LOWEST_SPEED && value <= Node.HIGHEST_SPEED,
                          "a speed from 0.001 to 1,000"))),
  PLACEMENT(node -> node.oneOf(PlacementRule.names())),
  SPILL_COST(
      node -> {
        if (!node.text().equals(Setting.NEVER)) {
          node.number(
              cost -> cost >= 0 && cost <= HardwareRules.MOST_SPILL_COST,
              "a share from 0 to 100, or the word never");
        }
      }),
  TAIL_GATE(node -> node.oneOf(List.of("true", "false"))),
  LOAD_TIME(Setting::checkPhase),
  DRAIN_TIME(Setting::checkPhase),
  MODELS(node -> node.whole(0, 1_000_000));

  /** The cost of spilling under which jobs wait instead. */
  static final String NEVER = "never";

  /** The frequency that a placement assumes for a pool with too few large jobs. */
  static final String FLOOR = "floor";

  public static final List<String> KEYS = Arrays.stream(values()).map(Setting::toString).toList();

  private final Consumer<SpecValue> check;

  Setting(Consumer<SpecValue> check) {
    this.check = check;
  }

  static Setting named(String key) {
    return valueOf(key.toUpperCase(Locale.ROOT));
  }

  /** Whether a value is sound. If not, its mistakes are noted. */
  boolean accepts(SpecValue node) {
    Set<String> own = new LinkedHashSet<>();
    check.accept(new SpecValue(node.key(), node.value(), own));
    node.mistakes().addAll(own);
    return own.isEmpty();
  }

  /** Whether it sizes the large class. Its values are the probes of one cell, and make no cells. */
  boolean isSize() {
    return this == RATIO || this == LARGE_NEED;
  }

  private static void checkPhase(SpecValue node) {
    node.number(time -> time >= 0 && time <= 100, "a number of mean durations from 0 to 100");
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
