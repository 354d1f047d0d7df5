package dev.headroom.analysis.waits;

import dev.headroom.data.table.Millis;
import dev.headroom.ingest.tables.PoolKey;
import org.jspecify.annotations.Nullable;

/** Adds up the waits of one band, account or month. Times are in milliseconds. */
final class GroupWaits {
  private final long maxWait;
  private final Percentile median = new Percentile(50);
  private final Percentile ninetieth = new Percentile(90);
  private long jobs;
  private long full;
  private long overtaken;
  private long fragmented;
  private long behind;
  private long held;
  private long longest;
  private long neverStarted;
  private long longestNeverStarted = -1;
  private long starved;
  private long starvedPending;

  GroupWaits(long maxWait) {
    this.maxWait = maxWait;
  }

  void add(Wait wait) {
    long millis = wait.job().waitMillis();
    QueuedJob.Fate fate = wait.job().fate();
    if (millis > maxWait) {
      starved++;
      starvedPending += fate == QueuedJob.Fate.PENDING ? 1 : 0;
    }
    if (fate != QueuedJob.Fate.STARTED) {
      neverStarted++;
      longestNeverStarted =
          Math.max(longestNeverStarted, fate == QueuedJob.Fate.LEFT_UNSEEN ? -1 : millis);
      return;
    }
    jobs++;
    full += wait.full();
    overtaken += wait.overtaken();
    fragmented += wait.fragmented();
    behind += wait.behind();
    held += wait.held();
    longest = Math.max(longest, millis);
    addToPercentiles(millis);
  }

  void addToPercentiles(long millis) {
    median.add(millis);
    ninetieth.add(millis);
  }

  /** Ends a pass over the waits, and says whether the percentiles need another. */
  boolean endPass() {
    if (jobs == 0) {
      return false;
    }
    median.narrow();
    ninetieth.narrow();
    return !median.isFound() || !ninetieth.isFound();
  }

  WaitRow row(PoolKey pool, WaitRow.By by, String group) {
    long most = Math.max(Math.max(Math.max(full, overtaken), fragmented), Math.max(behind, held));
    Cause main =
        full == most
            ? Cause.FULL
            : overtaken == most
                ? Cause.OVERTAKEN
                : fragmented == most
                    ? Cause.FRAGMENTED
                    : behind == most ? Cause.BEHIND : Cause.HELD;
    return new WaitRow(
        pool.trace(),
        pool.pool(),
        by,
        group,
        jobs,
        Millis.toSeconds(full + overtaken + fragmented + behind + held),
        Millis.toSeconds(full),
        Millis.toSeconds(overtaken),
        Millis.toSeconds(behind),
        Millis.toSeconds(held),
        ifAnyStarted(median.value()),
        ifAnyStarted(ninetieth.value()),
        ifAnyStarted(longest),
        neverStarted,
        longestNeverStarted < 0 ? null : Millis.toSeconds(longestNeverStarted),
        starved,
        starvedPending,
        most == 0 ? null : main,
        Millis.toSeconds(fragmented));
  }

  private @Nullable Double ifAnyStarted(long millis) {
    return jobs == 0 ? null : Millis.toSeconds(millis);
  }
}
