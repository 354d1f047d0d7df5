package dev.headroom.ingest.record;

import dev.headroom.ingest.schema.Timing;
import java.io.Serializable;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;

/** What reading showed about a stream of records as a whole. Those of splits and files merge. */
public final class Facts implements Serializable {
  private static final long serialVersionUID = 1L;

  private long records;
  private long quotaRecords;
  private long latestTime = LogRecord.NONE;
  private long earliestEnd = Long.MAX_VALUE;
  private boolean anyObservedStart;
  private boolean anyRequestedStart;
  private long kinds;
  private final Set<Quota> quotas = new HashSet<>();
  private final Map<Caveat, Long> caveats = new EnumMap<>(Caveat.class);
  private final Map<String, Set<String>> nodesByPool = new TreeMap<>();

  /** Counts a record that goes on to assembly. */
  public void count(LogRecord record) {
    records++;
    kinds |= 1L << record.kind;
    addTime(Math.max(record.submit, Math.max(record.start, record.end)));
  }

  /** Notes a timestamp that no record carries. */
  public void addTime(long time) {
    latestTime = Math.max(latestTime, time);
  }

  /** Counts a record that only states capacities. */
  public void countQuotaRecord() {
    quotaRecords++;
  }

  public void add(Quota quota) {
    quotas.add(quota);
  }

  public void add(Caveat caveat) {
    caveats.merge(caveat, 1L, Long::sum);
  }

  /** Says where a record's start time came from. */
  public void add(Timing timing) {
    anyObservedStart |= timing == Timing.OBSERVED;
    anyRequestedStart |= timing == Timing.REQUESTED;
  }

  /** Notes the end of a job in an export that holds only the jobs that touch its window. */
  public void addWindowedEnd(long end) {
    earliestEnd = Math.min(earliestEnd, end);
  }

  public void addNodes(String pool, Collection<String> nodes) {
    nodesByPool.computeIfAbsent(pool, key -> new HashSet<>()).addAll(nodes);
  }

  public void merge(Facts other) {
    records += other.records;
    quotaRecords += other.quotaRecords;
    kinds |= other.kinds;
    addTime(other.latestTime);
    addWindowedEnd(other.earliestEnd);
    anyObservedStart |= other.anyObservedStart;
    anyRequestedStart |= other.anyRequestedStart;
    quotas.addAll(other.quotas);
    other.caveats.forEach((caveat, count) -> caveats.merge(caveat, count, Long::sum));
    other.nodesByPool.forEach(this::addNodes);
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

  /** The log's latest timestamp, to which a job that still runs holds its GPUs. */
  public long latestTime() {
    return latestTime;
  }

  /** About where the window of an export began. */
  public OptionalLong windowStart() {
    return earliestEnd == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(earliestEnd);
  }

  public Timing timing() {
    return anyRequestedStart && !anyObservedStart ? Timing.REQUESTED : Timing.OBSERVED;
  }

  public Set<Quota> quotas() {
    return quotas;
  }

  public Map<Caveat, Long> caveats() {
    return caveats;
  }

  public Map<String, Set<String>> nodesByPool() {
    return nodesByPool;
  }
}
