package dev.headroom.simulation.workload;

import dev.headroom.simulation.policy.PolicySpec;
import java.io.Serializable;

/**
 * A policy, and the conditions under which it works in a synthetic run.
 *
 * @param restartCost what a preemption adds to a job, in mean durations
 * @param estimateError the standard deviation of log(estimate / duration); 0 for exact estimates
 */
public record Scheduler(
    PolicySpec policy, double restartCost, double estimateError, PoolScale scale)
    implements Serializable {
  public static final double MOST_RESTART_COST = 100;
  public static final double MOST_ESTIMATE_ERROR = 2;

  public Scheduler {
    if (!(restartCost >= 0 && restartCost <= MOST_RESTART_COST)) {
      throw new IllegalArgumentException(
          "Invalid restart cost: " + restartCost + " (from 0 to 100 mean durations)");
    }
    if (!(estimateError >= 0 && estimateError <= MOST_ESTIMATE_ERROR)) {
      throw new IllegalArgumentException(
          "Invalid estimate error: " + estimateError + " (from 0 to 2)");
    }
    policy.rules(scale.hardware().rules());
  }

  /** A policy with exact estimates and free preemption. */
  public static Scheduler ideal(PolicySpec policy) {
    return new Scheduler(policy, 0, 0, PoolScale.USUAL);
  }

  public Scheduler with(PolicySpec otherPolicy) {
    return new Scheduler(otherPolicy, restartCost, estimateError, scale);
  }
}
