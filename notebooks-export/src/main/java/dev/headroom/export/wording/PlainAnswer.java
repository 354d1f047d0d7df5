package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.View;
import dev.headroom.data.user.Words;

/** One pool's answer for a reader who knows none of the terms. */
public final class PlainAnswer {
  private PlainAnswer() {}

  public static String of(PoolResult pool, String policy) {
    PlacementRow matched = pool.placement(policy, View.MATCHED).orElseThrow();
    PlacementRow busy = pool.placement(policy, View.BUSY).orElseThrow();
    if (pool.verdict(policy) == Verdict.NOT_PLACED) {
      return pool.describe(busy);
    }

    return (busy.jobStated() ? "A new job of " : "Its largest job takes ")
        + Words.amount(busy.jobGpus())
        + " of "
        + (pool.isCapacityInferred() ? "an estimated " : "its ")
        + pool.amount(pool.row().capacityGpus())
        + (busy.jobStated() ? " " : ", and ")
        + fate(matched, busy)
        + ". "
        + pool.safeJob(policy)
            .map(job -> "The largest job that it can safely take is " + job + ".")
            .orElse("No size of job is safe at that load.")
        + RiskSentences.headroom(pool, policy).map(sentence -> " " + sentence).orElse("");
  }

  private static String fate(PlacementRow matched, PlacementRow busy) {
    if (busy.verdict().isAtRisk()) {
      return harm(busy)
          + " when the pool is busy (load "
          + Words.fixed(requireNonNull(busy.load()), 2)
          + ")";
    }
    if (matched.verdict().isAtRisk()) {
      return harm(matched)
          + " by the published method"
          + (busy.verdict() == Verdict.CLEAR ? ", though not among the pool's own jobs" : "");
    }
    return "would not be starved"
        + (busy.verdict() == Verdict.CLEAR
            ? ", even when the pool is busy"
            : " by the published method");
  }

  private static String harm(PlacementRow row) {
    return row.verdict() == Verdict.PAST ? "would be starved" : "would be close to starving";
  }
}
