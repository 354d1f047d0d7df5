package dev.headroom.bridge.study.spec;

import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.nodes.PlacementRule;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.PoolScale;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads the settings of a cell that describe its nodes. Each is sound by itself. */
record CellHardware(Map<Setting, SpecValue> settings) {
  /** Notes what does not go together, and then gives interchangeable GPUs. */
  Hardware of(long gpus, PolicySpec policy, SpecValue root) {
    for (Setting setting : List.of(Setting.SPEEDS, Setting.SPILL_COST)) {
      if (settings.containsKey(setting) && !settings.containsKey(Setting.NODE_SIZE)) {
        settings.get(setting).complain("needs a node_size");
      }
    }
    double meanDuration = PoolScale.USUAL.meanDurationSeconds();
    try {
      HardwareRules rules =
          new HardwareRules(
              PlacementRule.named(text(Setting.PLACEMENT).orElse(PlacementRule.COMPACT.toString())),
              number(Setting.SPILL_COST),
              text(Setting.SPILL_COST).equals(Optional.of(Setting.NEVER)),
              text(Setting.TAIL_GATE).equals(Optional.of("true")),
              meanDuration * number(Setting.LOAD_TIME),
              meanDuration * number(Setting.DRAIN_TIME));
      policy.rules(rules);
      return new Hardware(nodes(gpus), rules);
    } catch (IllegalArgumentException e) {
      root.get("workload").complain(String.valueOf(e.getMessage()));
      return Hardware.NONE;
    }
  }

  int models() {
    return (int) number(Setting.MODELS);
  }

  /** The speeds are dealt to the nodes in turn. */
  private List<Node> nodes(long gpus) {
    if (!settings.containsKey(Setting.NODE_SIZE)) {
      return List.of();
    }
    List<Double> speeds =
        settings.containsKey(Setting.SPEEDS)
            ? settings.get(Setting.SPEEDS).items().stream()
                .map(speed -> speed.asNumber().orElseThrow())
                .toList()
            : List.of(1.0);
    List<Node> equal = Node.equal((int) number(Setting.NODE_SIZE), (int) gpus);
    return IntStream.range(0, equal.size())
        .mapToObj(
            index ->
                new Node(
                    equal.get(index).name(),
                    equal.get(index).gpus(),
                    "",
                    speeds.get(index % speeds.size())))
        .toList();
  }

  private Optional<String> text(Setting setting) {
    return Optional.ofNullable(settings.get(setting)).map(SpecValue::text);
  }

  private double number(Setting setting) {
    return Optional.ofNullable(settings.get(setting)).flatMap(SpecValue::asNumber).orElse(0.0);
  }
}
