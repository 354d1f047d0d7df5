package dev.headroom.bridge.plan;

import static dev.headroom.ingest.tables.OfPool.POOL_DOC;
import static dev.headroom.ingest.tables.OfPool.TRACE_DOC;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A row of the plan_models table. */
public record ModelRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("The scheduler.") String policy,
    @Doc("The factor on all run times.") double stretch,
    @Doc(
            "The mean of |ln factor| over the cells of 30 days and a band that have 30 jobs; empty"
                + " if none has.")
        @Nullable Double loss,
    @Doc("The same over the log's first two thirds.") @Nullable Double earlyLoss,
    @Doc(
            "Its gap in the forward test, if it fits the first two thirds best or within one"
                + " standard error of the best.")
        @Nullable Double forwardGap,
    @Doc("True for the model that the plan uses.") boolean chosen,
    @Doc("True for the one whose forward test stands in the forecast table.") boolean chosenEarly)
    implements OfPool, Serializable {
  public static final Table<ModelRow> TABLE =
      Table.of(
          "plan_models",
          ModelRow.class,
          "Each model that was fitted to the recorded waits. The best fit does not tell which"
              + " scheduler the cluster runs.");
}
