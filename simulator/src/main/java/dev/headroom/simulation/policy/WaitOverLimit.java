package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import java.util.HashMap;
import java.util.Map;

/** Ranks a job by how long it has waited for its length, so that short jobs rise fastest. */
final class WaitOverLimit implements Ranking {
  private final Engine engine;
  private final boolean favorsLarge;
  private final Map<Long, Integer> lanesByEstimate = new HashMap<>();

  private WaitOverLimit(Engine engine, boolean favorsLarge) {
    this.engine = engine;
    this.favorsLarge = favorsLarge;
  }

  /** Maui's expansion factor: wait / estimate (Jackson, Snell and Clement, JSSPP 2001). */
  static Ranking expansion(Engine engine) {
    return new WaitOverLimit(engine, /* favorsLarge= */ false);
  }

  /** Cobalt's WFP: size x (wait / estimate)^3 (Tang et al., IEEE Cluster 2009). */
  static Ranking wfp(Engine engine) {
    return new WaitOverLimit(engine, /* favorsLarge= */ true);
  }

  @Override
  public int lane(int job) {
    return lanesByEstimate.computeIfAbsent(estimate(job), any -> lanesByEstimate.size());
  }

  @Override
  public long of(int job, double lanePart) {
    double ratio = (double) (engine.now() - engine.jobs().submitTime(job)) / (double) estimate(job);
    // The bits of a number that is not negative rise with it.
    return Double.doubleToLongBits(
        favorsLarge ? (double) engine.need(job) * ratio * ratio * ratio : ratio);
  }

  private long estimate(int job) {
    return Math.max(1, engine.estimatedRemaining(job));
  }
}
