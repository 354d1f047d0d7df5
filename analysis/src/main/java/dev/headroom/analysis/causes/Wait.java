package dev.headroom.analysis.causes;

import dev.headroom.analysis.queue.Cause;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Reason;
import java.util.List;

/**
 * One job's wait by cause. It has none where the job's size is unknown.
 *
 * @param heldUntil for a job that has been held, the end of the last such stretch
 */
public record Wait(QueuedJob job, List<Share> shares, long heldUntil) {
  /** The time under one reason. A reason may have several. */
  public record Share(Reason reason, long millis) {}

  public long millis(Cause cause) {
    long millis = 0;
    for (Share share : shares) {
      millis += share.reason.kind().total() == cause ? share.millis : 0;
    }
    return millis;
  }
}
