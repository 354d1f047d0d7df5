package dev.headroom.ingest.record;

import dev.headroom.ingest.tables.Timing;
import java.io.Serializable;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** What reading showed about a stream of records as a whole. Those of splits and files merge. */
public final class LogFindings implements Serializable {
  private static final long serialVersionUID = 1L;

  /** How a job ended that another may have waited for. */
  public record JobEnd(long time, boolean succeeded) implements Serializable {}

  private long records;
  private long quotaRecords;
  private final TimeSpread times = new TimeSpread();
  private final ExportWindow exportWindow = new ExportWindow();
  private boolean anyObservedStart;
  private boolean anyRequestedStart;
  private long kinds;
  private @Nullable Long clockStart;
  private final Set<Quota> quotas = new HashSet<>();
  private final CaveatCounts caveats = new CaveatCounts();
  private final Set<String> unreadColumns = new LinkedHashSet<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Map<List<String>, ColumnSizes> columnSizes = new LinkedHashMap<>();
  private final Map<String, PartitionUse> partitions = new TreeMap<>();

  private final Map<String, JobEnd> ends = new HashMap<>();
  private final KueueFindings kueue = new KueueFindings();

  /** Counts a record that goes on to assembly. */
  public void count(LogRecord record) {
    records++;
    kinds |= 1L << record.kind;
    times.add(record.firstTime());
    times.add(record.lastTime());
  }

  /** Notes a timestamp that no record carries. */
  public void addTime(long time) {
    times.add(time);
  }

  /** Counts a record that only states capacities. */
  public void countQuotaRecord() {
    quotaRecords++;
  }

  public void add(Quota quota) {
    quotas.add(quota);
  }

  public void add(Caveat caveat) {
    caveats.add(caveat);
  }

  /** Takes a column's sizes, which its reader goes on filling. */
  public void add(ColumnSizes sizes) {
    columnSizes.put(sizes.key(), sizes);
  }

  public void addUnreadColumns(Collection<String> names) {
    unreadColumns.addAll(names);
  }

  /** Notes something about the log as a whole that its user should know. */
  public void addWarning(String sentence) {
    warnings.add(sentence);
  }

  /** Says where a record's start time came from. */
  public void add(Timing timing) {
    anyObservedStart |= timing == Timing.OBSERVED;
    anyRequestedStart |= timing == Timing.REQUESTED;
  }

  /** Notes the date at which a clock of the log's own stood at 0, in milliseconds since 1970. */
  public void setClockStart(long millis) {
    clockStart = millis;
  }

  public @Nullable Long clockStart() {
    return clockStart;
  }

  /**
   * Notes that a job asked for GPUs in a partition of Slurm's, and gives the place for its runs.
   */
  public PartitionUse partition(String name) {
    return partitions.computeIfAbsent(name, any -> new PartitionUse());
  }

  public void addEnd(String job, JobEnd end) {
    ends.merge(job, end, BinaryOperator.maxBy(Comparator.comparingLong(JobEnd::time)));
  }

  public Optional<JobEnd> endOf(String job) {
    return Optional.ofNullable(ends.get(job));
  }

  public void merge(LogFindings other) {
    records += other.records;
    quotaRecords += other.quotaRecords;
    kinds |= other.kinds;
    clockStart = clockStart == null ? other.clockStart : clockStart;
    times.merge(other.times);
    exportWindow.merge(other.exportWindow);
    anyObservedStart |= other.anyObservedStart;
    anyRequestedStart |= other.anyRequestedStart;
    quotas.addAll(other.quotas);
    caveats.merge(other.caveats);
    unreadColumns.addAll(other.unreadColumns);
    warnings.addAll(other.warnings);
    other.columnSizes.forEach(
        (key, sizes) -> columnSizes.computeIfAbsent(key, any -> sizes.emptyCopy()).merge(sizes));
    other.partitions.forEach((name, use) -> partition(name).merge(use));
    other.ends.forEach(this::addEnd);
    kueue.merge(other.kueue);
  }

  public KueueFindings kueue() {
    return kueue;
  }

  public long records() {
    return records;
  }

  public long quotaRecords() {
    return quotaRecords;
  }

  public boolean hasKind(int kind) {
    return (kinds & 1L << kind) != 0;
  }

  public LogPeriod period() {
    return LogPeriod.of(times);
  }

  public ExportWindow exportWindow() {
    return exportWindow;
  }

  public Timing timing() {
    return anyRequestedStart && !anyObservedStart ? Timing.REQUESTED : Timing.OBSERVED;
  }

  public Set<Quota> quotas() {
    return quotas;
  }

  public CaveatCounts caveats() {
    return caveats;
  }

  public Set<String> unreadColumns() {
    return unreadColumns;
  }

  public Set<String> warnings() {
    return warnings;
  }

  public Collection<ColumnSizes> columnSizes() {
    return columnSizes.values();
  }

  public Map<String, PartitionUse> partitions() {
    return partitions;
  }
}
