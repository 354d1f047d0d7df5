package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.Holds;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.Serializable;

/**
 * How the cluster is replayed.
 *
 * @param policy its scheduler today
 * @param stretch the factor on all run times. Above 1, it stands for capacity that the real
 *     scheduler could not use.
 */
record Model(PolicySpec policy, double stretch, Holds holds) implements Serializable {
  /** The same scheduler, with no limits and no stretch. */
  Model plain() {
    return new Model(policy, 1, Holds.DROP);
  }

  Model stretched(double factor) {
    return new Model(policy, factor, holds);
  }
}
