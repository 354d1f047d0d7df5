package dev.headroom.analysis.waits;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.queue.LinkedPools;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.WalkedPool;
import dev.headroom.ingest.tables.OfPool;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.TraceRow;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the pools whose waits are walked, so that tasks can send numbers in place of names. */
final class WalkedPools implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Where a pool is walked: the number of its linked pools, and its place among them. */
  record Place(int group, int pool) implements Serializable {}

  private final List<LinkedPools> groups;
  private final Map<PoolKey, Place> places = new HashMap<>();
  private final Map<String, Place> ofJobsWithoutGpus = new HashMap<>();
  private final Map<String, TraceRow> traces;

  WalkedPools(List<LinkedPools> groups, Map<String, TraceRow> traces) {
    this.groups = List.copyOf(groups);
    this.traces = traces;
    for (int group = 0; group < groups.size(); group++) {
      List<WalkedPool> pools = groups.get(group).pools();
      for (int pool = 0; pool < pools.size(); pool++) {
        places.put(pools.get(pool).key(), new Place(group, pool));
      }
      if (groups.get(group).countsJobsWithoutGpus()) {
        ofJobsWithoutGpus.put(pools.get(0).key().trace(), new Place(group, QueuedJob.NO_POOL));
      }
    }
  }

  List<LinkedPools> groups() {
    return groups;
  }

  TraceRow trace(String name) {
    return requireNonNull(traces.get(name));
  }

  /** Null for a pool that is not walked. */
  @Nullable Place placeOf(OfPool row) {
    return places.get(row.key());
  }

  /** Null where a trace's jobs without GPUs can keep no other waiting. */
  @Nullable Place placeWithoutGpus(String trace) {
    return ofJobsWithoutGpus.get(trace);
  }
}
