package dev.headroom.bridge.plan;

import static dev.headroom.ingest.tables.OfPool.POOL_DOC;
import static dev.headroom.ingest.tables.OfPool.TRACE_DOC;

import dev.headroom.bridge.replay.Fidelity;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/** A row of the forecast table. */
public record ForecastRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("all, or a band of size.") JobGroup band,
    @Doc(value = "Those submitted in the log's last third.", unit = "jobs") long jobs,
    @Doc(value = "The 90th percentile of their recorded waits.", unit = "s") double recordedP90S,
    @Doc(value = "That forecast from their arrivals and the earlier waits.", unit = "s")
        double forecastP90S,
    @Doc(value = "That recorded in the first two thirds.", unit = "s") double asBeforeP90S)
    implements OfPool, Serializable {
  public static final Table<ForecastRow> TABLE =
      Table.of(
          "forecast",
          ForecastRow.class,
          "The forward test: a model fitted on the log's first two thirds forecasts the last.");

  /** The worst miss over the bands that have enough jobs; empty if none has. */
  static OptionalDouble gap(List<ForecastRow> rows, ToDoubleFunction<ForecastRow> miss) {
    return rows.stream()
        .filter(row -> row.band.isBand() && row.jobs >= FidelityRow.FEWEST_JOBS_FOR_A_GAP)
        .mapToDouble(miss)
        .max();
  }

  /** The factor, 1 or more, by which the forecast is too long or too short. */
  public double miss() {
    return Fidelity.miss(Fidelity.factor(forecastP90S, recordedP90S));
  }

  /** The same for taking the last third to be like the first two. */
  public double missAsBefore() {
    return Fidelity.miss(Fidelity.factor(asBeforeP90S, recordedP90S));
  }
}
