package dev.headroom.ingest.assemble;

import dev.headroom.data.table.ExactSum;
import dev.headroom.ingest.record.Caveat;
import dev.headroom.ingest.record.CaveatCounts;
import dev.headroom.ingest.tables.NeverStartedRow;
import dev.headroom.ingest.tables.PreemptionRow;
import dev.headroom.ingest.tables.SkipReason;
import dev.headroom.ingest.tables.SkippedRow;
import dev.headroom.ingest.tables.TraceRow;
import java.io.Serializable;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What assembling one trace came to. Those of partitions merge. */
public final class TraceTally implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Map<SkipReason, Long> skipped = new EnumMap<>(SkipReason.class);
  private final Map<String, PoolTally> pools = new HashMap<>();
  private final Set<String> mergedPools = new HashSet<>();
  private final ExactSum counted = new ExactSum();
  private final ExactSum leftOut = new ExactSum();
  private long used;
  private long jobsWithLimit;
  private long jobsFarOverLimit;
  private long jobsWithAccount;
  private final SortedMap<String, NeverStartedRow> neverStarted = new TreeMap<>();

  /** The runs that were cut short and their GPU time, by pool and reason. */
  private final Map<List<String>, Long> cutRuns = new HashMap<>();

  private final Map<List<String>, ExactSum> cutMilliGpuMs = new HashMap<>();
  private final CaveatCounts caveats = new CaveatCounts();
  private @Nullable SkippedRow firstDefect;

  void addUsed() {
    used++;
  }

  void add(Caveat caveat) {
    caveats.add(caveat);
  }

  void addLimit(long limitMs, long runMs) {
    jobsWithLimit++;
    jobsFarOverLimit += TraceRow.isFarOverLimit(runMs, limitMs) ? 1 : 0;
  }

  void addAccount() {
    jobsWithAccount++;
  }

  void addNeverStarted(NeverStartedRow row) {
    neverStarted.merge(row.pool(), row, NeverStartedRow::merge);
  }

  void addCutShort(String pool, String reason, long milliGpuMs) {
    cutRuns.merge(List.of(pool, reason), 1L, Long::sum);
    cutTime(List.of(pool, reason)).add(milliGpuMs);
  }

  private ExactSum cutTime(List<String> key) {
    return cutMilliGpuMs.computeIfAbsent(key, any -> new ExactSum());
  }

  List<PreemptionRow> preemptions(String trace) {
    return cutRuns.entrySet().stream()
        .map(
            cut ->
                new PreemptionRow(
                    trace,
                    cut.getKey().get(0),
                    cut.getKey().get(1),
                    cut.getValue(),
                    cutTime(cut.getKey()).over(TraceSummary.MILLI_GPU_MS_AN_HOUR)))
        .sorted(Comparator.comparing(PreemptionRow::pool).thenComparing(PreemptionRow::reason))
        .toList();
  }

  void addMerged(String pool) {
    mergedPools.add(pool);
  }

  void add(SkippedRow row) {
    skipped.merge(row.reason(), 1L, Long::sum);
    if (row.defect()) {
      addDefect(row);
    }
  }

  void add(String pool, PoolTally.Job job) {
    counted.add(job.milliGpuMs());
    pools.merge(pool, new PoolTally(job), PoolTally::merge);
  }

  void addLeftOut(List<Allocation> all, List<Allocation> kept) {
    ToLongFunction<List<Allocation>> time =
        allocations ->
            allocations.stream().mapToLong(Allocation::milliGpuMs).reduce(0, Math::addExact);
    leftOut.add(Math.max(0, time.applyAsLong(all) - time.applyAsLong(kept)));
  }

  public TraceTally merge(TraceTally other) {
    other.skipped.forEach((reason, count) -> skipped.merge(reason, count, Long::sum));
    other.pools.forEach((pool, tally) -> pools.merge(pool, tally, PoolTally::merge));
    mergedPools.addAll(other.mergedPools);
    counted.add(other.counted);
    leftOut.add(other.leftOut);
    used += other.used;
    jobsWithLimit += other.jobsWithLimit;
    jobsFarOverLimit += other.jobsFarOverLimit;
    jobsWithAccount += other.jobsWithAccount;
    other.neverStarted.values().forEach(this::addNeverStarted);
    caveats.merge(other.caveats);
    other.cutRuns.forEach((key, runs) -> cutRuns.merge(key, runs, Long::sum));
    other.cutMilliGpuMs.forEach((key, time) -> cutTime(key).add(time));
    other.firstDefect().ifPresent(this::addDefect);
    return this;
  }

  long jobsWithLimit() {
    return jobsWithLimit;
  }

  long jobsFarOverLimit() {
    return jobsFarOverLimit;
  }

  long jobsWithAccount() {
    return jobsWithAccount;
  }

  SortedMap<String, NeverStartedRow> neverStarted() {
    return neverStarted;
  }

  public long used() {
    return used;
  }

  public Map<SkipReason, Long> skipped() {
    return skipped;
  }

  /** The pools that have an allocation. */
  SortedMap<String, PoolTally> pools() {
    return new TreeMap<>(pools);
  }

  public boolean hasPool(String pool) {
    return pools.containsKey(pool);
  }

  /** The log's own pools that were merged into others. */
  public Set<String> mergedPools() {
    return mergedPools;
  }

  public ExactSum countedMilliGpuMs() {
    return counted;
  }

  /** What counting every attempt would add. */
  public ExactSum leftOutMilliGpuMs() {
    return leftOut;
  }

  CaveatCounts caveats() {
    return caveats;
  }

  public Optional<SkippedRow> firstDefect() {
    return Optional.ofNullable(firstDefect);
  }

  private void addDefect(SkippedRow row) {
    if (firstDefect == null || SkippedRow.ORDER.compare(row, firstDefect) < 0) {
      firstDefect = row;
    }
  }
}
