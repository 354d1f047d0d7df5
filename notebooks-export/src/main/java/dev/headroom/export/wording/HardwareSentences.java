package dev.headroom.export.wording;

import dev.headroom.bridge.place.PlaceOptions;
import dev.headroom.bridge.replay.ReplayOptions;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.format.Format;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says which hardware a result is for, where that is not just interchangeable GPUs. */
public final class HardwareSentences {
  private HardwareSentences() {}

  /** Empty where there are neither nodes nor rules. */
  public static Optional<String> of(List<NodeRow> nodes, HardwareRules rules) {
    if (nodes.isEmpty() && rules.equals(HardwareRules.USUAL)) {
      return Optional.empty();
    }
    List<String> parts = new ArrayList<>(List.of("placement " + rules.placement()));
    if (!nodes.isEmpty()) {
      parts.add(
          rules.neverSpills()
              ? "each job waiting for the fewest nodes (which slurm picks by its own rule)"
              : rules.spillCost() == 0
                  ? "no cost for spilling over more nodes (see --spill-cost)"
                  : "each extra node slowing a job by " + Words.percent(rules.spillCost()));
    }
    if (rules.loadSeconds() > 0) {
      parts.add(Words.duration(rules.loadSeconds()) + " to load a model that is not warm");
    }
    if (rules.drainSeconds() > 0) {
      parts.add(Words.duration(rules.drainSeconds()) + " to drain");
    }
    if (rules.tailGate()) {
      parts.add("the tail gate");
    }
    return Optional.of(
        "Simulated "
            + (nodes.isEmpty() ? "" : "on " + Words.count(nodes.size(), "node") + ", ")
            + "with "
            + String.join(", ", parts)
            + "."
            + (nodes.stream().anyMatch(node -> node.speed() > 1)
                ? " A job that gets faster cards than it had can have a delay below 0."
                : ""));
  }

  private static boolean isOnSite(Results results, HardwareRules rules) {
    return rules.waitingForNodes().neverSpills()
        && results.nodes().stream().anyMatch(NodeRow::listed)
        && results.pools().stream()
            .anyMatch(
                pool ->
                    pool.trace().format().equals(Format.SACCT.family())
                        && pool.replayedPolicies().contains(PolicySpec.SLURM.name()));
  }

  /** Whether options, and not only a site's files, have said what the hardware is or costs. */
  public static boolean wasAsked(Results results) {
    return results
            .placing()
            .filter(options -> !options.hardware().equals(HardwareRules.USUAL))
            .isPresent()
        || (!results.nodes().isEmpty() && results.siteFiles().isEmpty());
  }

  /** For the stages of a run that has nodes or rules. */
  public static List<String> of(Results results) {
    List<String> sentences =
        Stream.concat(
                results.options().replaying().stream().map(ReplayOptions::hardware),
                results.options().placing().stream().map(PlaceOptions::hardware))
            .flatMap(
                rules ->
                    of(results.nodes(), rules).stream()
                        .map(
                            sentence ->
                                isOnSite(results, rules)
                                    ? sentence
                                        + " In a replay with slurm, each job needs its own nodes,"
                                        + " CPUs and memory."
                                    : sentence))
            .distinct()
            .toList();
    return sentences.isEmpty() || results.placing().isEmpty()
        ? sentences
        : Stream.concat(
                sentences.stream(),
                Stream.of(
                    "A verdict counts the nodes in its busy view alone, where no job finds its"
                        + " model warm."))
            .toList();
  }
}
