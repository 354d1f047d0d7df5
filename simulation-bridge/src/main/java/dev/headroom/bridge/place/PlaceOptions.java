package dev.headroom.bridge.place;

import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Seed;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that decides a placement, besides the pool.
 *
 * @param restartCostMillis in real time; each pool's mean duration turns it into the model's unit
 * @param seeds how many runs each probe has
 * @param seed picks the set of random streams
 * @param load of the busy view; null for 0.85, or the measured load if that is higher
 * @param frequency of large jobs; null for the measured one, raised to the floor
 * @param jobSizes thousandths of a GPU by POOL or TRACE/POOL, to place instead of the largest job
 * @param hardware for the busy view
 */
public record PlaceOptions(
    List<PolicySpec> policies,
    long restartCostMillis,
    double estimateError,
    int seeds,
    long seed,
    double alphaLine,
    long minJobs,
    @Nullable Double load,
    @Nullable Double frequency,
    double maxSlowdown,
    Map<String, Long> jobSizes,
    HardwareRules hardware) {
  /** An older manifest has no rules of hardware. */
  public PlaceOptions {
    hardware = Objects.requireNonNullElse(hardware, HardwareRules.USUAL);
  }

  List<Seed> seedSet() {
    return Seed.set(seed, seeds);
  }
}
