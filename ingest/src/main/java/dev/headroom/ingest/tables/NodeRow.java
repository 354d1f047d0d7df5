package dev.headroom.ingest.tables;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A row of the nodes table. */
public record NodeRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("Its name.") String node,
    @Doc(value = "Its size.", unit = "GPUs") long gpus,
    @Doc("Its type of card.") @Nullable String type,
    @Doc("How many times as fast as a card of speed 1 it computes.") double speed,
    @Doc("True if it comes from --nodes; false for one that --node-size has made up.")
        boolean listed)
    implements OfPool, Serializable {
  public static final Table<NodeRow> TABLE =
      Table.of(
          "nodes",
          NodeRow.class,
          "The nodes of each pool that has any stated, in the order that breaks ties.");
}
