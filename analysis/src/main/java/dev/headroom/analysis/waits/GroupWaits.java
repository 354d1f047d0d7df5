package dev.headroom.analysis.waits;

import dev.headroom.analysis.causes.Wait;
import dev.headroom.analysis.queue.Cause;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Reason;
import dev.headroom.data.table.Millis;
import dev.headroom.ingest.tables.PoolKey;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the waits of one group of jobs, such as a band or an account. Times are in milliseconds.
 */
final class GroupWaits {
  static final Comparator<Map.Entry<Reason, Long>> GREATEST_FIRST =
      Map.Entry.<Reason, Long>comparingByValue()
          .reversed()
          .thenComparing(share -> share.getKey().toString());

  private final WaitRow.By by;
  private final String name;
  private final long maxWait;
  private final Map<Reason, long[]> millisByReason = new HashMap<>();
  private final Percentile median = new Percentile(50);
  private final Percentile ninetieth = new Percentile(90);
  private long jobs;

  private long longest;
  private long neverStarted;
  private long longestNeverStarted = -1;
  private long starved;
  private long starvedPending;

  GroupWaits(WaitRow.By by, String name, long maxWait) {
    this.by = by;
    this.name = name;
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
    for (Wait.Share share : wait.shares()) {
      millisByReason.computeIfAbsent(share.reason(), any -> new long[1])[0] += share.millis();
    }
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

  Stream<WaitCauseRow> causes(PoolKey pool) {
    return millisByReason.entrySet().stream()
        .map(share -> Map.entry(share.getKey(), share.getValue()[0]))
        .sorted(GREATEST_FIRST)
        .map(
            share ->
                new WaitCauseRow(
                    pool.trace(),
                    pool.pool(),
                    by,
                    name,
                    share.getKey().kind(),
                    share.getKey().subject().isEmpty() ? null : share.getKey().subject(),
                    share.getKey().inferred(),
                    Millis.toSeconds(share.getValue())));
  }

  WaitRow row(PoolKey pool) {
    Cause main = Collections.max(List.of(Cause.values()), Comparator.comparingLong(this::millis));
    return new WaitRow(
        pool.trace(),
        pool.pool(),
        by,
        name,
        jobs,
        Millis.toSeconds(Arrays.stream(Cause.values()).mapToLong(this::millis).sum()),
        Millis.toSeconds(millis(Cause.FULL)),
        Millis.toSeconds(millis(Cause.OVERTAKEN)),
        Millis.toSeconds(millis(Cause.BEHIND)),
        Millis.toSeconds(millis(Cause.HELD)),
        ifAnyStarted(median.value()),
        ifAnyStarted(ninetieth.value()),
        ifAnyStarted(longest),
        neverStarted,
        longestNeverStarted < 0 ? null : Millis.toSeconds(longestNeverStarted),
        starved,
        starvedPending,
        millis(main) == 0 ? null : main,
        Millis.toSeconds(millis(Cause.FRAGMENTED)));
  }

  private long millis(Cause cause) {
    return millisByReason.entrySet().stream()
        .filter(share -> share.getKey().kind().total() == cause)
        .mapToLong(share -> share.getValue()[0])
        .sum();
  }

  private @Nullable Double ifAnyStarted(long millis) {
    return jobs == 0 ? null : Millis.toSeconds(millis);
  }
}
