package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.Holds;
import dev.headroom.ingest.tables.JobRow;
import java.io.Serializable;

/**
 * A scenario at one capacity, with the holds one way.
 *
 * @param capacity in thousandths of a GPU, or {@link #UNLIMITED}
 */
record Trial(Scenario scenario, Holds holds, long capacity) implements Serializable {
  /** No job ever queues, so only holds and restarts delay it. */
  static final long UNLIMITED = 0;

  boolean hasWholeGpus() {
    return capacity % JobRow.MILLI == 0;
  }

  double gpus() {
    return (double) capacity / JobRow.MILLI;
  }
}
