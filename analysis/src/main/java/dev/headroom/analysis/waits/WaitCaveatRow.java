package dev.headroom.analysis.waits;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;

/** A row of the wait_caveats table. */
public record WaitCaveatRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("Why the causes may be off.") Kind caveat)
    implements OfPool {

  public static final Table<WaitCaveatRow> TABLE =
      Table.of(
          "wait_caveats",
          WaitCaveatRow.class,
          "What the causes of each pool's waiting rest on, where that is doubtful.");

  /** A reason to doubt what was free in a pool, or who was waiting. */
  public enum Kind {
    INFERRED_CAPACITY,
    SHARED_NODES,
    /** The pools are accounts or users, and not hardware. */
    POOLED_BY_OWNER,
    /** Later attempts held GPUs that count as free. */
    FIRST_ATTEMPTS,
    /** The log was cut to a window, and could not be read beyond it. */
    CUT_BY_WINDOW,

    /** Nodes are stated, and at times some allocation was on none of them, or one was overfull. */
    UNKNOWN_PLACES
  }
}
