package dev.headroom.bridge.compare;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.ingest.tables.OfPool;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What has changed in each pool from one output folder to another. */
public record Comparison(Snapshot before, Snapshot after) {
  /** A wait has changed if the longer is this many times the shorter, and a minute more. */
  private static final double NOTABLE_FACTOR = 1.25;

  private static final double NOTABLE_SECONDS = 60;

  /** The rows of one pool in both folders. A side is empty where its folder has none. */
  public record Pair<R>(String pool, Optional<R> before, Optional<R> after) {}

  /** The policies that both folders were placed under. */
  public List<String> policies() {
    return after.policies().stream().filter(before.policies()::contains).toList();
  }

  public List<Pair<PoolRow>> pools() {
    return pairs(Snapshot::pools);
  }

  public List<Pair<WaitRow>> waits() {
    return pairs(Snapshot::waits);
  }

  /** Those that got worse come first. */
  public List<Pair<VerdictRow>> verdicts(String policy) {
    return pairs(
            side -> side.verdicts().stream().filter(row -> row.policy().equals(policy)).toList())
        .stream()
        .sorted(Comparator.comparing(pair -> !isWorse(pair)))
        .toList();
  }

  public boolean anyWorse() {
    return policies().stream()
        .flatMap(policy -> verdicts(policy).stream())
        .anyMatch(Comparison::isWorse);
  }

  /** Whether some pool has a verdict in both folders. */
  public boolean hasVerdictsToCompare() {
    return policies().stream()
        .flatMap(policy -> verdicts(policy).stream())
        .anyMatch(pair -> isPlaced(pair.before()) && isPlaced(pair.after()));
  }

  /** The options that both folders record, with different values. */
  public List<String> changedOptions() {
    return after.options().keySet().stream()
        .filter(
            option ->
                before.options().containsKey(option)
                    && !Objects.equals(before.options().get(option), after.options().get(option)))
        .toList();
  }

  /** A worse verdict or urgency. A pool that is at risk and had no verdict counts too. */
  public static boolean isWorse(Pair<VerdictRow> pair) {
    return exceeds(pair.after(), pair.before());
  }

  public static boolean isBetter(Pair<VerdictRow> pair) {
    return isPlaced(pair.after()) && !isWorse(pair) && exceeds(pair.before(), pair.after());
  }

  public static boolean lostItsVerdict(Pair<VerdictRow> pair) {
    return isPlaced(pair.before()) && !isPlaced(pair.after());
  }

  /** 1 if the p90 wait rose notably, -1 if it fell, and otherwise 0. */
  public static int waitTrend(Pair<WaitRow> pair) {
    Double from = pair.before().map(WaitRow::p90WaitS).orElse(null);
    Double to = pair.after().map(WaitRow::p90WaitS).orElse(null);
    if (from == null
        || to == null
        || Math.abs(to - from) < NOTABLE_SECONDS
        || Math.max(from, to) < NOTABLE_FACTOR * Math.min(from, to)) {
      return 0;
    }
    return to > from ? 1 : -1;
  }

  private static boolean isPlaced(Optional<VerdictRow> row) {
    return row.filter(verdict -> verdict.verdict() != Verdict.NOT_PLACED).isPresent();
  }

  private static boolean exceeds(Optional<VerdictRow> one, Optional<VerdictRow> other) {
    return one.map(VerdictRow::verdictLevel).orElse(0)
            > other.map(VerdictRow::verdictLevel).orElse(0)
        || one.map(VerdictRow::urgencyLevel).orElse(0)
            > other.map(VerdictRow::urgencyLevel).orElse(0);
  }

  /** A trace is named after its file, so where each folder has one, the pool's own name decides. */
  private <R extends OfPool> List<Pair<R>> pairs(Function<Snapshot, List<R>> rows) {
    boolean byPoolAlone = before.hasOneTrace() && after.hasOneTrace();
    Function<R, String> name = row -> byPoolAlone ? row.pool() : row.key().toString();
    Map<String, R> earlier =
        rows.apply(before).stream().collect(Collectors.toMap(name, row -> row));
    Map<String, R> later = rows.apply(after).stream().collect(Collectors.toMap(name, row -> row));
    return Stream.concat(earlier.keySet().stream(), later.keySet().stream())
        .distinct()
        .sorted()
        .map(
            pool ->
                new Pair<>(
                    pool,
                    Optional.ofNullable(earlier.get(pool)),
                    Optional.ofNullable(later.get(pool))))
        .toList();
  }
}
