package dev.headroom.analysis.queue;

import dev.headroom.analysis.census.Quotas;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.PoolKey;
import java.io.Serializable;
import java.util.List;

/**
 * What a task must know of a pool besides its jobs.
 *
 * @param capacity in thousandths of a GPU; it holds on the days that have no quota of their own
 * @param nodes none if they are not stated
 * @param reported false for a pool whose jobs only take up room in the pools that it is linked to
 * @param idleFrom the start of the time whose GPU hours are accounted for
 * @param idleTo its end
 */
public record WalkedPool(
    PoolKey key,
    long capacity,
    Quotas quotas,
    List<NodeRow> nodes,
    long jobs,
    boolean reported,
    boolean preemptible,
    long idleFrom,
    long idleTo)
    implements Serializable {

  public long capacityAt(long time) {
    long quota = quotas.on(time);
    return quota == Quotas.UNDATED ? capacity : quota;
  }
}
