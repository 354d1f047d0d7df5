package dev.headroom.export.format;

import dev.headroom.analysis.demand.DemandRow;
import dev.headroom.analysis.demand.TailRow;
import dev.headroom.analysis.pool.CorrelationRow;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.pool.SizeRow;
import dev.headroom.analysis.walk.TimelineRow;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.schema.AllocationRow;
import dev.headroom.ingest.schema.JobRow;
import dev.headroom.ingest.schema.NoteRow;
import dev.headroom.ingest.schema.QuotaRow;
import dev.headroom.ingest.schema.SkipCountRow;
import dev.headroom.ingest.schema.SkippedRow;
import dev.headroom.ingest.schema.SpanRow;
import dev.headroom.ingest.schema.TraceRow;
import dev.headroom.simulation.explain.AccountingRow;
import dev.headroom.simulation.explain.ComparisonRow;
import dev.headroom.simulation.explain.DecisionRow;
import dev.headroom.simulation.explain.DelayShareRow;
import dev.headroom.simulation.explain.InterventionRow;
import dev.headroom.simulation.explain.LossRow;
import dev.headroom.simulation.explain.OccupancyRow;
import dev.headroom.simulation.place.AlphaRow;
import dev.headroom.simulation.place.PlacementRow;
import dev.headroom.simulation.replay.ReplayRow;
import dev.headroom.simulation.replay.ReplayStage;
import dev.headroom.simulation.replay.ScheduleRow;
import dev.headroom.simulation.study.BoundaryRow;
import dev.headroom.simulation.study.ClassRow;
import dev.headroom.simulation.study.GradeRow;
import dev.headroom.simulation.study.ProbeRow;
import dev.headroom.simulation.study.RunRow;
import java.util.List;

/** Every table that some command writes, in the order of the manual. */
public final class AllTables {
  public static final List<Table<?>> LIST =
      List.of(
          PlacementRow.TABLE,
          PoolRow.TABLE,
          ReplayRow.TABLE,
          DemandRow.TABLE,
          TailRow.TABLE,
          CorrelationRow.TABLE,
          AlphaRow.TABLE,
          SizeRow.TABLE,
          TimelineRow.TABLE,
          ScheduleRow.TABLE,
          ReplayStage.NOTES,
          JobRow.TABLE,
          AllocationRow.TABLE,
          SkippedRow.TABLE,
          SkipCountRow.TABLE,
          TraceRow.TABLE,
          SpanRow.TABLE,
          QuotaRow.TABLE,
          NoteRow.TABLE,
          BoundaryRow.TABLE,
          ProbeRow.TABLE,
          ClassRow.TABLE,
          RunRow.TABLE,
          GradeRow.EXPECTATIONS,
          GradeRow.REPRODUCE,
          LossRow.TABLE,
          AccountingRow.TABLE,
          DecisionRow.TABLE,
          InterventionRow.TABLE,
          ComparisonRow.ALTERNATIVES,
          ComparisonRow.ELSEWHERE,
          DelayShareRow.TABLE,
          OccupancyRow.TABLE);

  private AllTables() {}
}
