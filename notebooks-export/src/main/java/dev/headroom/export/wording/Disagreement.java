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
    return "It is clear under "
        + policy
        + ", yet its log shows "
        + Words.count(large.starvedJobs(), "starved large job")
        + ", with waits of up to "
        + Words.duration(large.longestWaitS())
        + ". Both can hold: the verdict is about "
        + policy
        + " in a model, at a steady load and for a job of average length"
        + (large.neverStartedJobs() > 0 ? " no larger than those that ran" : "")
        + ", and the log is about the cluster's own scheduler, its busiest weeks and jobs of any"
        + " length.";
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
        "It is at risk, yet when the log is replayed under "
            + policy
            + " its largest jobs ("
            + ReplaySentences.sizes(pool, largest)
            + ") do well: their mean delay is "
            + Words.duration(largest.meanDelayS())
            + ", and the longest "
            + Words.duration(largest.maxDelayS())
            + ". Both can hold: the verdict is for a pool that stays busy and a job of average"
            + " length, and the log ran at load "
            + Words.fixed(pool.row().load(), 2)
            + ", with quiet spells and with short jobs that this scheduler favours."
            + FidelitySentences.warning(pool, List.of(policy))
                .map(warning -> " " + warning)
                .orElse(""));
  }
}
