package dev.headroom.simulation.nodes;

import java.io.Serializable;

/**
 * How jobs get their GPUs, and what it costs them.
 *
 * @param spillCost the share by which each node beyond the fewest lengthens a job's computing
 * @param neverSpills whether a job waits instead until it fits on the fewest nodes
 * @param tailGate whether a GPU may decline a job that the others would finish sooner
 * @param loadSeconds what a start takes unless all of its GPUs hold the job's model
 * @param drainSeconds what a job takes after its computing
 * @param spillIsStated whether jobs spill even under a scheduler that would have them wait
 */
public record HardwareRules(
    PlacementRule placement,
    double spillCost,
    boolean neverSpills,
    boolean tailGate,
    double loadSeconds,
    double drainSeconds,
    boolean spillIsStated)
    implements Serializable {
  public static final HardwareRules USUAL =
      new HardwareRules(PlacementRule.COMPACT, 0, false, false, 0, 0);
  public static final double MOST_SPILL_COST = 100;

  public HardwareRules {
    if (!(spillCost >= 0 && spillCost <= MOST_SPILL_COST)) {
      throw new IllegalArgumentException(
          "Invalid spill cost: " + spillCost + " (from 0 to 100, or never)");
    }
    if (neverSpills && placement != PlacementRule.COMPACT) {
      throw new IllegalArgumentException(
          "Invalid placement: " + placement + " (with a spill cost of never, compact)");
    }
  }

  /** Where a scheduler may have jobs wait for their nodes, if it is its way. */
  public HardwareRules(
      PlacementRule placement,
      double spillCost,
      boolean neverSpills,
      boolean tailGate,
      double loadSeconds,
      double drainSeconds) {
    this(placement, spillCost, neverSpills, tailGate, loadSeconds, drainSeconds, false);
  }

  /** The rules of a scheduler that has jobs wait for their nodes, unless these say otherwise. */
  public HardwareRules waitingForNodes() {
    return spillIsStated || spillCost > 0 || placement != PlacementRule.COMPACT
        ? this
        : new HardwareRules(placement, 0, true, tailGate, loadSeconds, drainSeconds);
  }

  public HardwareRules with(PlacementRule otherPlacement, boolean otherTailGate) {
    return new HardwareRules(
        otherPlacement,
        spillCost,
        neverSpills,
        otherTailGate,
        loadSeconds,
        drainSeconds,
        spillIsStated);
  }
}
