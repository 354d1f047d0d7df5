package dev.headroom.bridge.advise;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.waits.WaitCauseRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.PoolKey;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What some pools' jobs waited for, as the waits stage measured it. */
record Causes(List<WaitCauseRow> rows) {

  /**
   * A cause is worth a replay if it has this share of the waiting of all jobs, or of the large
   * ones.
   */
  static final double NOTABLE = 0.02;

  static Causes of(List<WaitCauseRow> all, List<PoolRow> pools) {
    Set<PoolKey> keys = pools.stream().map(PoolRow::key).collect(Collectors.toSet());
    return new Causes(
        all.stream()
            .filter(row -> row.by() == WaitRow.By.BAND && keys.contains(row.key()))
            .toList());
  }

  /** The greater of some causes' shares: of the waiting of all jobs, and of the large ones. */
  double share(Predicate<WaitCauseRow> wanted) {
    return Arrays.stream(Goal.values())
        .mapToDouble(goal -> share(goal, wanted))
        .max()
        .orElseThrow();
  }

  double share(Goal goal, Predicate<WaitCauseRow> wanted) {
    return seconds(goal, wanted) / Math.max(1, seconds(goal, row -> true));
  }

  double seconds(Goal goal, Predicate<WaitCauseRow> wanted) {
    String group = Words.label(goal.jobs());
    return rows.stream()
        .filter(row -> row.group().equals(group) && wanted.test(row))
        .mapToDouble(WaitCauseRow::waitS)
        .sum();
  }

  /** Those of some things that have a notable share, the greatest first. */
  <T> List<T> notable(Stream<T> things, BiPredicate<T, WaitCauseRow> isCause, int most) {
    Map<T, Double> shares = new LinkedHashMap<>();
    things.forEach(thing -> shares.put(thing, share(row -> isCause.test(thing, row))));
    return shares.entrySet().stream()
        .filter(thing -> thing.getValue() >= NOTABLE)
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .limit(most)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The subjects of the stated limits that made any job wait. */
  Set<String> limits() {
    return rows.stream()
        .filter(row -> row.cause() == Reason.Kind.LIMIT && !row.inferred())
        .map(WaitCauseRow::subject)
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }
}
