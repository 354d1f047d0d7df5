package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.Holds;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.Serializable;

/**
 * A scenario at one capacity, under one model.
 *
 * @param capacity in thousandths of a GPU, or {@link #UNLIMITED}
 */
record Trial(Scenario scenario, Basis basis, long capacity) implements Serializable {
  /** No job ever queues. */
  static final long UNLIMITED = Long.MAX_VALUE;

  Holds holds() {
    return basis.model().holds();
  }

  PolicySpec policy() {
    return scenario.policy(basis.model().policy());
  }
}
