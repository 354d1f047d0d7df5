package dev.headroom.analysis.evidence;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;

/** A row of the uncounted_resources table. */
public record UncountedRow(
    @Doc(OfPool.TRACE_DOC) String trace,
    @Doc("What jobs overfill their nodes with, or what no file gives for the nodes.") Kind resource)
    implements Serializable {
  public static final Table<UncountedRow> TABLE =
      Table.of(
          "uncounted_resources",
          UncountedRow.class,
          "The resources of nodes that keep no job waiting, in the causes and in a replay.");

  /** What a node has besides GPUs. */
  public enum Kind {
    CPUS,
    MEMORY
  }
}
