package dev.headroom.export.wording;

import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.data.user.Words;
import java.util.List;
import java.util.Optional;

/** Sets a verdict beside the evidence, where the two point different ways. */
public final class Disagreement {
  private Disagreement() {}

  public static Optional<String> of(PoolResult pool, String policy) {
    return switch (pool.verdict(policy)) {
      case CLEAR ->
          pool.waits()
              .large()
              .filter(large -> large.starvedJobs() > 0)
              .map(large -> clearButStarved(policy, large));
      case PAST -> pastButReplayedWell(pool, policy);
      case NEAR, NOT_PLACED -> Optional.empty();
    };
  }

  private static String clearButStarved(String policy, WaitRow large) {
    return "The log shows "
        + Words.count(large.starvedJobs(), "starved large job")
        + " all the same. That was with the cluster's own scheduler, in its busiest weeks. The"
        + " simulation is of "
        + policy
        + ", at a steady load and for a job of average length"
        + (large.neverStartedJobs() > 0 ? " no larger than those that ran." : ".");
  }

  /** A job that the user stated is not in the replay, which then says nothing of it. */
  private static Optional<String> pastButReplayedWell(PoolResult pool, String policy) {
    List<ReplayRow> replay = pool.replay(policy, pool.row().capacityGpus());
    if (replay.isEmpty() || pool.placements().stream().anyMatch(PlacementRow::jobStated)) {
      return Optional.empty();
    }
    ReplayRow largest = ReplaySentences.largest(replay);
    if (largest.maxDelayS() > pool.options().maxWaitSeconds()
        || largest.meanBoundedSlowdown() > pool.options().placing().orElseThrow().maxSlowdown()) {
      return Optional.empty();
    }
    return Optional.of(
        "In a replay of the log with "
            + policy
            + ", its largest jobs ("
            + ReplaySentences.sizes(pool, largest)
            + ") do well all the same: they wait "
            + Words.duration(largest.meanDelayS())
            + " on average, and "
            + Words.duration(largest.maxDelayS())
            + " at most. The risk is for a pool that stays busy and a job of average length, where"
            + " the log has quiet spells and short jobs."
            + FidelitySentences.warning(pool, List.of(policy))
                .map(warning -> " " + warning)
                .orElse(""));
  }
}
