package dev.headroom.export.wording;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.place.VerdictRow;
import java.util.Optional;

/**
 * The one thing to know of a pool: the worst that its log or its simulation shows. They are listed
 * worst first.
 */
public enum PoolStatus {
  STARVING("starving", "past"),
  AT_RISK_NOW("at risk now", "past"),
  LONG_WAITS("long waits", "near"),
  AT_RISK_WHEN_BUSY("at risk when busy", "near"),
  FINE("fine", "clear"),
  PREEMPTIBLE("preemptible", ""),
  NOT_ASSESSED("not assessed", "");

  /** A mean wait is long from an hour up, or from half the mean run time where that is less. */
  private static final double LONG_WAIT_SECONDS = 3_600;

  /** A shorter one is the scheduler's own pace, however short the jobs are. */
  private static final double SHORTEST_LONG_WAIT_SECONDS = 20;

  private final String words;
  private final String style;

  PoolStatus(String words, String style) {
    this.words = words;
    this.style = style;
  }

  static PoolStatus of(PoolResult pool) {
    Optional<Outlook> risk = Outlook.worst(pool).filter(Outlook::isAtRisk);
    if (pool.waits().hasStarvedLargeJobs()) {
      return STARVING;
    }
    if (pool.waits().preemptible()) {
      return PREEMPTIBLE;
    }
    if (risk.filter(outlook -> outlook.urgency() == VerdictRow.Urgency.NOW).isPresent()) {
      return AT_RISK_NOW;
    }
    if (hasLongWaits(pool)) {
      return LONG_WAITS;
    }
    if (risk.isPresent()) {
      return AT_RISK_WHEN_BUSY;
    }
    boolean isAssessed =
        pool.placements().isEmpty()
            ? pool.waits().all().isPresent()
            : Outlook.worst(pool).isPresent();
    return isAssessed ? FINE : NOT_ASSESSED;
  }

  public String words() {
    return words;
  }

  /** Its class in the style sheet. */
  public String style() {
    return style;
  }

  public boolean needsAttention() {
    return compareTo(FINE) < 0;
  }

  private static boolean hasLongWaits(PoolResult pool) {
    PoolRow row = pool.row();
    // GPU time over the mean size of a running job is run time.
    double meanRun =
        row.meanGpus() == 0
            ? 0
            : 3_600 * row.gpuHours() * row.meanConcurrency() / row.meanGpus() / (double) row.jobs();
    return pool.waits().all().filter(all -> all.starvedJobs() > 0).isPresent()
        || pool.waits().meanSeconds()
            >= Math.max(SHORTEST_LONG_WAIT_SECONDS, Math.min(LONG_WAIT_SECONDS, meanRun / 2));
  }
}
