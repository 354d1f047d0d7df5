package dev.headroom.bridge.plan;

import static dev.headroom.ingest.tables.OfPool.POOL_DOC;
import static dev.headroom.ingest.tables.OfPool.TRACE_DOC;

import dev.headroom.bridge.replay.Fidelity;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A row of the backtest table. */
public record BacktestRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("The scheduler.") String policy,
    @Doc(value = "The large jobs whose waits were hidden: every fourth.", unit = "jobs") long jobs,
    @Doc(value = "The 90th percentile of their recorded waits.", unit = "s") double recordedP90S,
    @Doc(value = "That predicted for them, as for new jobs.", unit = "s") double predictedP90S,
    @Doc("The share of the recorded waits that are no longer than that.") double coverage,
    @Doc("(predicted + 600 s) / (recorded + 600 s).") double factor,
    @Doc("The class of their time limits; empty in the row of all of them.")
        @Nullable LimitClass limitClass)
    implements OfPool, Serializable {
  public static final Table<BacktestRow> TABLE =
      Table.of(
          "backtest",
          BacktestRow.class,
          "How well a plan predicts the waits of large jobs, in the period that the log covers.");

  /** The wait of one large job in so many is hidden. */
  public static final int ONE_IN = 4;

  public boolean isFarOff() {
    return Fidelity.miss(factor) > FidelityRow.WIDEST_TRUSTED_GAP;
  }
}
