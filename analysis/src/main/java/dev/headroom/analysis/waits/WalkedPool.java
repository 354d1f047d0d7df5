package dev.headroom.analysis.waits;

import dev.headroom.analysis.census.Quotas;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.PoolKey;
import java.io.Serializable;
import java.util.List;

/**
 * What a task must know of a pool besides its jobs. Times are in milliseconds.
 *
 * @param capacity in thousandths of a GPU; it holds on the days that have no quota of their own
 * @param latest the log's latest timestamp
 * @param clockStart what to add to a time of the log for its date; 0 where it is one, or has none
 * @param byAccount false where the log has no accounts, and users stand in for them
 * @param hasCancelTimes false where the jobs table does not say when jobs left the queue
 * @param nodes none if they are not stated
 */
record WalkedPool(
    PoolKey key,
    long capacity,
    Quotas quotas,
    long latest,
    long clockStart,
    boolean byAccount,
    boolean hasCancelTimes,
    long from,
    long to,
    List<NodeRow> nodes)
    implements Serializable {

  long capacityAt(long time) {
    long quota = quotas.on(time);
    return quota == Quotas.UNDATED ? capacity : quota;
  }

  /** Whether a job that came and left at these times was there in the window. */
  boolean isInWindow(long came, long left) {
    return came < to && (left > from || came >= from);
  }
}
