package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;

/** A row of the backtest table. */
public record BacktestRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("The scheduler.") String policy,
    @Doc(value = "Every fourth large job.", unit = "jobs") long jobs,
    @Doc(value = "The 90th percentile of their recorded waits.", unit = "s") double recordedP90S,
    @Doc(value = "That of their delays as new jobs, with holds kept, over all draws.", unit = "s")
        double predictedP90S,
    @Doc("The share of the recorded waits that are no longer than that.") double coverage,
    @Doc("(predicted + 600 s) / (recorded + 600 s).") double factor)
    implements OfPool, Serializable {
  public static final Table<BacktestRow> TABLE =
      Table.of(
          "backtest",
          BacktestRow.class,
          "How well a plan predicts the waits of large jobs that were taken out of the log.");

  /** A 90th percentile of fewer jobs is their longest wait. */
  public static final int FEWEST_JOBS = 10;

  public boolean isFarOff() {
    return Math.max(factor, 1 / factor) > FidelityRow.WIDEST_TRUSTED_GAP;
  }
}
