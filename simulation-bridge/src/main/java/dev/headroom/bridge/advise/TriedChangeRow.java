package dev.headroom.bridge.advise;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import org.jspecify.annotations.Nullable;

/** A row of the advice_tried table. */
public record TriedChangeRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(AdviceRow.SEARCHED_DOC) String pool,
    @Doc(AdviceRow.CHANGE_DOC + " It is empty for today.") @Nullable String change,
    @Doc("The change in words.") String summary,
    @Doc(value = AdviceRow.ADDED_DOC, unit = "GPUs") long addedGpus,
    @Doc("How often it was replayed.") long repeats,
    @Doc(
            value = "The mean delay of large jobs in the whole log. It is empty where none ran.",
            unit = "s")
        @Nullable Double largeDelayS,
    @Doc(value = "That of all others.", unit = "s") @Nullable Double otherDelayS)
    implements OfPool {

  public static final Table<TriedChangeRow> TABLE =
      Table.of(
          "advice_tried", TriedChangeRow.class, "Today, and every change that advise replayed.");
}
