package dev.headroom.analysis.waits;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.causes.Wait;
import dev.headroom.analysis.queue.Cause;
import dev.headroom.analysis.queue.LogClock;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.queue.Request;
import dev.headroom.analysis.queue.WalkedPool;
import dev.headroom.data.table.Millis;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PoolKey;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the waits of one pool into its rows. */
final class PoolWaits {
  private static final int LONG_WAITS = 20;
  private static final String UNNAMED = "(none)";

  private static final Comparator<Wait> LONGEST_FIRST =
      Comparator.comparingLong((Wait wait) -> -wait.job().waitMillis())
          .thenComparing(Wait::job, QueuedJob.ORDER);

  /** The groups that a job is in. Its band is null where its size is unknown. */
  record Labels(
      @Nullable Band band,
      String account,
      String month,
      @Nullable String user,
      @Nullable String qos,
      @Nullable String partition) {}

  private final WalkedPool pool;
  private final LogClock clock;
  private final boolean hasAccounts;
  private final long maxWait;
  private final Consumer<JobWaitRow> out;
  private final Months months;
  private final Map<WaitRow.By, Map<String, GroupWaits>> groups = new EnumMap<>(WaitRow.By.class);
  private final PriorityQueue<Wait> longest = new PriorityQueue<>(LONGEST_FIRST.reversed());

  /**
   * Hands on a row for each job that waited and then started. Where the log has no accounts, users
   * stand in.
   */
  PoolWaits(
      WalkedPool pool,
      LogClock clock,
      boolean hasAccounts,
      long maxWait,
      Consumer<JobWaitRow> out) {
    this.pool = pool;
    this.clock = clock;
    this.hasAccounts = hasAccounts;
    this.maxWait = maxWait;
    this.out = out;
    months = new Months(clock.zone(), clock.origin(), clock.latest());
    Arrays.stream(WaitRow.By.values()).forEach(by -> groups.put(by, new HashMap<>()));
  }

  PoolKey key() {
    return pool.key();
  }

  void add(Wait wait) {
    QueuedJob job = wait.job();
    if (!pool.reported()
        || job.fate() == QueuedJob.Fate.ONLY_RAN
        || !clock.isInWindow(job.arrival(), job.departure())) {
      return;
    }
    Request request = job.request();
    Band band = Band.of(job.need(), pool.capacity());
    Labels labels =
        new Labels(
            job.need() > 0 ? band : null,
            account(job),
            months.of(job.arrival()),
            orNull(request.user()),
            orNull(request.qos()),
            orNull(request.partition()));
    forEachGroup(labels, job.waitMillis(), group -> group.add(wait));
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
      long held = wait.millis(Cause.HELD);
      out.accept(
          new JobWaitRow(
              key().trace(),
              key().pool(),
              job.id(),
              band,
              labels.account,
              labels.month,
              Math.max(clock.from(), job.arrival()),
              wait.millis(Cause.FULL),
              wait.millis(Cause.OVERTAKEN),
              wait.millis(Cause.BEHIND),
              held,
              held == 0 ? null : wait.heldUntil(),
              wait.millis(Cause.FRAGMENTED),
              labels.user,
              labels.qos,
              labels.partition));
    }
  }

  /** Ends a pass over the waits, and says whether some percentile needs another. */
  boolean endPass() {
    boolean again = false;
    for (Map<String, GroupWaits> ofKind : groups.values()) {
      for (GroupWaits group : ofKind.values()) {
        again |= group.endPass();
      }
    }
    return again;
  }

  /** Takes a wait once more, for the percentiles. */
  void addAgain(Labels labels, long millis) {
    forEachGroup(labels, millis, group -> group.addToPercentiles(millis));
  }

  /** None if the log has no submit time for any job. */
  List<WaitRow> rows() {
    return inOrder().map(group -> group.row(key())).toList();
  }

  List<WaitCauseRow> causes() {
    return inOrder().flatMap(group -> group.causes(key())).toList();
  }

  List<LongWaitRow> longWaits() {
    return longest.stream().sorted(LONGEST_FIRST).map(this::longWait).toList();
  }

  private void forEachGroup(Labels labels, long waitMillis, Consumer<GroupWaits> action) {
    action.accept(group(WaitRow.By.BAND, Band.ALL));
    if (labels.band != null) {
      action.accept(group(WaitRow.By.BAND, labels.band.label()));
    }
    if (waitMillis > maxWait) {
      action.accept(group(WaitRow.By.BAND, Band.STARVED));
    }
    action.accept(group(WaitRow.By.ACCOUNT, labels.account));
    action.accept(group(WaitRow.By.MONTH, labels.month));
    action.accept(group(WaitRow.By.USER, Objects.requireNonNullElse(labels.user, UNNAMED)));
    action.accept(group(WaitRow.By.QOS, Objects.requireNonNullElse(labels.qos, UNNAMED)));
    action.accept(
        group(WaitRow.By.PARTITION, Objects.requireNonNullElse(labels.partition, UNNAMED)));
  }

  private Stream<GroupWaits> inOrder() {
    return groups.entrySet().stream()
        .flatMap(
            kind ->
                names(kind.getKey(), kind.getValue().keySet())
                    .map(kind.getValue()::get)
                    .filter(Objects::nonNull));
  }

  /** A log that names no user, QOS or partition has no rows by that. */
  private Stream<String> names(WaitRow.By by, Set<String> found) {
    return switch (by) {
      case BAND ->
          Stream.of(
                  Stream.of(Band.ALL),
                  Arrays.stream(Band.values()).map(Band::label),
                  Stream.of(Band.STARVED))
              .flatMap(some -> some);
      case MONTH -> months.named().stream();
      case ACCOUNT -> found.stream().sorted();
      case USER, QOS, PARTITION ->
          found.equals(Set.of(UNNAMED)) ? Stream.empty() : found.stream().sorted();
    };
  }

  private LongWaitRow longWait(Wait wait) {
    QueuedJob job = wait.job();
    boolean sized = job.need() > 0;
    Function<Cause, @Nullable Double> seconds =
        cause -> sized ? Millis.toSeconds(wait.millis(cause)) : null;
    Map<Reason, Long> byReason = new LinkedHashMap<>();
    wait.shares().forEach(share -> byReason.merge(share.reason(), share.millis(), Long::sum));
    Optional<Map.Entry<Reason, Long>> main =
        byReason.entrySet().stream().min(GroupWaits.GREATEST_FIRST);
    return new LongWaitRow(
        key().trace(),
        key().pool(),
        job.id(),
        account(job),
        sized ? (double) job.need() / JobRow.MILLI : null,
        sized ? Band.of(job.need(), pool.capacity()) : null,
        job.fate().ran(),
        Millis.toSeconds(job.arrival()),
        Millis.toSeconds(job.waitMillis()),
        seconds.apply(Cause.FULL),
        seconds.apply(Cause.OVERTAKEN),
        seconds.apply(Cause.BEHIND),
        seconds.apply(Cause.HELD),
        seconds.apply(Cause.FRAGMENTED),
        main.map(share -> share.getKey().kind()).orElse(null),
        main.map(share -> orNull(share.getKey().subject())).orElse(null),
        main.map(share -> share.getKey().inferred()).orElse(null),
        main.map(share -> Millis.toSeconds(share.getValue())).orElse(null));
  }

  private String account(QueuedJob job) {
    String name = hasAccounts ? job.request().account() : job.request().user();
    return name.isEmpty() ? UNNAMED : name;
  }

  private GroupWaits group(WaitRow.By by, String name) {
    Map<String, GroupWaits> ofKind = requireNonNull(groups.get(by));
    GroupWaits group = ofKind.get(name);
    if (group == null) {
      group = new GroupWaits(by, name, maxWait);
      ofKind.put(name, group);
    }
    return group;
  }

  private static @Nullable String orNull(String text) {
    return text.isEmpty() ? null : text;
  }
}
