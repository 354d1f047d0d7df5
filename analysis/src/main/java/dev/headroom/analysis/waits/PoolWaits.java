package dev.headroom.analysis.waits;

import dev.headroom.data.table.Millis;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PoolKey;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Collects the waits of one pool into its rows. */
final class PoolWaits {
  private static final int LONG_WAITS = 20;
  private static final Comparator<Wait> LONGEST_FIRST =
      Comparator.comparingLong((Wait wait) -> -wait.job().waitMillis())
          .thenComparing(Wait::job, QueuedJob.ORDER);

  private final WalkedPool pool;
  private final long maxWait;
  private final Consumer<JobWaitRow> out;
  private final Months months;
  private final GroupWaits all;
  private final Map<Band, GroupWaits> byBand = new EnumMap<>(Band.class);
  private final Map<String, GroupWaits> byAccount = new HashMap<>();
  private final Map<String, GroupWaits> byMonth = new HashMap<>();
  private final PriorityQueue<Wait> longest = new PriorityQueue<>(LONGEST_FIRST.reversed());

  /** Hands on a row for each job that waited and then started. */
  PoolWaits(WalkedPool pool, long maxWait, ZoneId zone, Consumer<JobWaitRow> out) {
    this.pool = pool;
    this.maxWait = maxWait;
    this.out = out;
    months = new Months(zone, pool.clockStart(), pool.latest());
    all = new GroupWaits(maxWait);
  }

  PoolKey key() {
    return pool.key();
  }

  void add(Wait wait) {
    QueuedJob job = wait.job();
    if (job.fate() == QueuedJob.Fate.SUBMITTED_UNSEEN
        || !pool.isInWindow(job.arrival(), job.departure())) {
      return;
    }
    Band band = Band.of(job.need(), pool.capacity());
    String month = months.of(job.arrival());
    all.add(wait);
    group(byAccount, job.account()).add(wait);
    group(byMonth, month).add(wait);
    if (job.need() > 0) {
      group(byBand, band).add(wait);
    }
    if (job.waitMillis() == 0) {
      return;
    }
    if (longest.size() < LONG_WAITS || LONGEST_FIRST.compare(wait, longest.element()) < 0) {
      longest.add(wait);
    }
    if (longest.size() > LONG_WAITS) {
      longest.remove();
    }
    if (job.fate() == QueuedJob.Fate.STARTED) {
      out.accept(
          new JobWaitRow(
              key().trace(),
              key().pool(),
              job.id(),
              band,
              job.account(),
              month,
              Math.max(pool.from(), job.arrival()),
              wait.full(),
              wait.overtaken(),
              wait.behind(),
              wait.held(),
              wait.held() == 0 ? null : wait.heldUntil(),
              wait.fragmented()));
    }
  }

  /** Ends a pass over the waits, and says whether some percentile needs another. */
  boolean endPass() {
    boolean again = all.endPass();
    for (Map<?, GroupWaits> groups : List.of(byBand, byAccount, byMonth)) {
      for (GroupWaits group : groups.values()) {
        again |= group.endPass();
      }
    }
    return again;
  }

  /** Takes a wait once more, for the percentiles. */
  void addAgain(Band band, String account, String month, long millis) {
    all.addToPercentiles(millis);
    group(byBand, band).addToPercentiles(millis);
    group(byAccount, account).addToPercentiles(millis);
    group(byMonth, month).addToPercentiles(millis);
  }

  /** None if the log has no submit time for any job. */
  List<WaitRow> rows() {
    if (byMonth.isEmpty()) {
      return List.of();
    }
    List<WaitRow> rows = new ArrayList<>(List.of(all.row(key(), WaitRow.By.BAND, Band.ALL)));
    byBand.forEach((band, group) -> rows.add(group.row(key(), WaitRow.By.BAND, band.label())));
    new TreeMap<>(byAccount)
        .forEach((account, group) -> rows.add(group.row(key(), WaitRow.By.ACCOUNT, account)));
    months
        .named()
        .forEach(month -> rows.add(group(byMonth, month).row(key(), WaitRow.By.MONTH, month)));
    return rows;
  }

  List<LongWaitRow> longWaits() {
    return longest.stream().sorted(LONGEST_FIRST).map(this::longWait).toList();
  }

  private LongWaitRow longWait(Wait wait) {
    QueuedJob job = wait.job();
    boolean sized = job.need() > 0;
    return new LongWaitRow(
        key().trace(),
        key().pool(),
        job.id(),
        job.account(),
        sized ? (double) job.need() / JobRow.MILLI : null,
        sized ? Band.of(job.need(), pool.capacity()) : null,
        job.fate().ran(),
        Millis.toSeconds(job.arrival()),
        Millis.toSeconds(job.waitMillis()),
        sized ? Millis.toSeconds(wait.full()) : null,
        sized ? Millis.toSeconds(wait.overtaken()) : null,
        sized ? Millis.toSeconds(wait.behind()) : null,
        sized ? Millis.toSeconds(wait.held()) : null,
        sized ? Millis.toSeconds(wait.fragmented()) : null);
  }

  private <K> GroupWaits group(Map<K, GroupWaits> groups, K key) {
    return groups.computeIfAbsent(key, any -> new GroupWaits(maxWait));
  }
}
