package dev.headroom.analysis.evidence;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.limits.Cap;
import dev.headroom.analysis.limits.Caps;
import dev.headroom.analysis.queue.Periods;
import dev.headroom.analysis.queue.QueuedJob;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Finds when a stated limit was not in force. Slurm lists only today's limits, and a start that
 * passes one shows that it was another then. It is set aside from a week before that start until
 * the holder's use is back within it.
 */
final class PassedLimits {
  private static final long LOOK_BACK_MILLIS = Duration.ofDays(7).toMillis();

  private final SortedMap<String, Periods> periods = new TreeMap<>();

  /** The limits that are passed now, and since when. */
  private final Map<Cap, Long> open = new HashMap<>();

  void afterStart(Caps.Claim claim, QueuedJob job, long now) {
    for (Cap cap : claim.checked()) {
      if (cap.isOnEachJob() && claim.asks(job).stream().anyMatch(ask -> ask.cap().equals(cap))) {
        add(cap, Math.min(job.arrival(), now - LOOK_BACK_MILLIS), now);
      } else if (cap.isPassed(now)) {
        open.putIfAbsent(cap, Math.min(job.arrival(), now - LOOK_BACK_MILLIS));
      }
    }
  }

  void afterEnd(Caps.Claim claim, long now) {
    for (Cap cap : claim.charged()) {
      if (open.containsKey(cap) && !cap.isPassed(now)) {
        add(cap, requireNonNull(open.remove(cap)), now);
      }
    }
  }

  /** By subject. Every run must have ended. */
  SortedMap<String, Periods> periods() {
    return periods;
  }

  private void add(Cap cap, long from, long to) {
    periods.computeIfAbsent(cap.reason().subject(), any -> new Periods()).add(from, to);
  }
}
