package dev.headroom.bridge.plan;

import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a scenario's cluster differs from today's. Each {@link Change} is a function of it.
 *
 * @param merged whether the plan's pools share their GPUs, in one queue or in a cohort
 * @param milliGpus null for the pools' own capacity
 * @param nodes makes the scenario's nodes from today's
 * @param policy null for today's scheduler
 * @param maxTimeMillis a longer job runs in pieces
 */
public record PlannedSite(
    boolean merged,
    @Nullable Long milliGpus,
    UnaryOperator<Hardware> nodes,
    @Nullable PolicySpec policy,
    long maxTimeMillis) {
  static final PlannedSite TODAY =
      new PlannedSite(false, null, UnaryOperator.identity(), null, Long.MAX_VALUE);
}
