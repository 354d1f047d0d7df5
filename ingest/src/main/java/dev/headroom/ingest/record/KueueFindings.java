package dev.headroom.ingest.record;

import dev.headroom.ingest.kueue.KueueQueues;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;

/** What a Kueue log shows as a whole, and the queues of its site. Those of files merge. */
public final class KueueFindings implements Serializable {

  private static final long serialVersionUID = 1L;

  /** The ClusterQueue that each NAMESPACE/NAME of a LocalQueue was seen to lead to. */
  private final Map<String, String> clusterQueues = new HashMap<>();

  /** For each origin, the latest timestamp of each of its dumps, by the dump's first line. */
  private final Map<Long, TreeMap<Long, Long>> dumps = new HashMap<>();

  private long latest = LogRecord.NONE;
  private KueueQueues site = KueueQueues.NONE;

  public void addAdmission(String localQueue, String clusterQueue) {
    clusterQueues.put(localQueue, clusterQueue);
  }

  public void addTime(long origin, long firstLineOfDump, long time) {
    dumps.computeIfAbsent(origin, any -> new TreeMap<>()).merge(firstLineOfDump, time, Math::max);
    latest = Math.max(latest, time);
  }

  public void setSite(KueueQueues queues) {
    site = queues;
  }

  public KueueQueues site() {
    return site;
  }

  /** Empty if neither the site nor an admission says. */
  public Optional<String> clusterQueueOf(String localQueue) {
    return Optional.ofNullable(
        site.localQueues().getOrDefault(localQueue, clusterQueues.get(localQueue)));
  }

  /** The latest timestamp of the dump that holds a record, if some other dump is later. */
  public OptionalLong endOfOlderDump(LogRecord record) {
    Map.Entry<Long, Long> dump =
        dumps.getOrDefault(record.origin, new TreeMap<>()).floorEntry(record.line);
    return dump == null || dump.getValue() == latest
        ? OptionalLong.empty()
        : OptionalLong.of(dump.getValue());
  }

  void merge(KueueFindings other) {
    clusterQueues.putAll(other.clusterQueues);
    other.dumps.forEach((origin, own) -> own.forEach((line, time) -> addTime(origin, line, time)));
  }
}
