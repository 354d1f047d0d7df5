package dev.headroom.export.format;

import dev.headroom.analysis.causes.IdleRow;
import dev.headroom.analysis.causes.IdleTimelineRow;
import dev.headroom.analysis.demand.DemandRow;
import dev.headroom.analysis.demand.TailRow;
import dev.headroom.analysis.evidence.DowntimeRow;
import dev.headroom.analysis.evidence.InferredOutageRow;
import dev.headroom.analysis.evidence.UncountedRow;
import dev.headroom.analysis.limits.InferredLimitRow;
import dev.headroom.analysis.pool.CorrelationRow;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.pool.SizeRow;
import dev.headroom.analysis.quota.BorrowingRow;
import dev.headroom.analysis.waits.JobWaitRow;
import dev.headroom.analysis.waits.LongWaitRow;
import dev.headroom.analysis.waits.PassedLimitRow;
import dev.headroom.analysis.waits.SiteFileRow;
import dev.headroom.analysis.waits.WaitCauseRow;
import dev.headroom.analysis.waits.WaitCaveatRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.analysis.waits.WaitsStage;
import dev.headroom.analysis.walk.TimelineRow;
import dev.headroom.bridge.advise.AdviceRow;
import dev.headroom.bridge.advise.AdviceTables;
import dev.headroom.bridge.advise.AdvisedChangeRow;
import dev.headroom.bridge.advise.SearchRow;
import dev.headroom.bridge.advise.TriedChangeRow;
import dev.headroom.bridge.explain.AccountingRow;
import dev.headroom.bridge.explain.CandidateRow;
import dev.headroom.bridge.explain.CardAccountingRow;
import dev.headroom.bridge.explain.ComparisonRow;
import dev.headroom.bridge.explain.DecisionRow;
import dev.headroom.bridge.explain.DelayShareRow;
import dev.headroom.bridge.explain.InterventionRow;
import dev.headroom.bridge.explain.LossRow;
import dev.headroom.bridge.explain.NodeTimelineRow;
import dev.headroom.bridge.explain.OccupancyRow;
import dev.headroom.bridge.place.AlphaRow;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.plan.BacktestRow;
import dev.headroom.bridge.plan.ForecastRow;
import dev.headroom.bridge.plan.ModelRow;
import dev.headroom.bridge.plan.PlanAccountRow;
import dev.headroom.bridge.plan.PlanChecks;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.plan.PlanTables;
import dev.headroom.bridge.plan.SizingCurveRow;
import dev.headroom.bridge.plan.SizingRow;
import dev.headroom.bridge.plan.WaitMapRow;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.bridge.replay.ReplayStage;
import dev.headroom.bridge.replay.ScheduleRow;
import dev.headroom.bridge.replay.StretchRow;
import dev.headroom.bridge.study.grade.GradeRow;
import dev.headroom.bridge.study.run.BoundaryRow;
import dev.headroom.bridge.study.run.ClassRow;
import dev.headroom.bridge.study.run.ProbeRow;
import dev.headroom.bridge.study.run.RunRow;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.AllocationRow;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NeverStartedRow;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.OtherRunRow;
import dev.headroom.ingest.tables.PartitionRow;
import dev.headroom.ingest.tables.PreemptionRow;
import dev.headroom.ingest.tables.QuotaRow;
import dev.headroom.ingest.tables.SkipCountRow;
import dev.headroom.ingest.tables.SkippedRow;
import dev.headroom.ingest.tables.SpanRow;
import dev.headroom.ingest.tables.TraceRow;
import java.util.List;

/** Every table that some command writes, in the order of the manual. */
public final class AllTables {
  public static final List<Table<?>> LIST =
      List.of(
          VerdictRow.TABLE,
          PlacementRow.TABLE,
          PoolRow.TABLE,
          WaitRow.TABLE,
          WaitCauseRow.TABLE,
          IdleRow.TABLE,
          BorrowingRow.TABLE,
          PreemptionRow.TABLE,
          LongWaitRow.TABLE,
          IdleTimelineRow.TABLE,
          InferredLimitRow.TABLE,
          InferredOutageRow.TABLE,
          PassedLimitRow.TABLE,
          DowntimeRow.TABLE,
          UncountedRow.TABLE,
          SiteFileRow.TABLE,
          WaitCaveatRow.TABLE,
          WaitsStage.NOTES,
          JobWaitRow.TABLE,
          ReplayRow.TABLE,
          FidelityRow.TABLE,
          PlanRow.TABLE,
          SizingRow.TABLE,
          SizingCurveRow.TABLE,
          WaitMapRow.TABLE,
          PlanAccountRow.TABLE,
          ForecastRow.TABLE,
          BacktestRow.TABLE,
          ModelRow.TABLE,
          PlanChecks.FIDELITY,
          PlanTables.NOTES,
          AdviceRow.TABLE,
          AdvisedChangeRow.TABLE,
          AdviceTables.ACCOUNTS,
          TriedChangeRow.TABLE,
          SearchRow.TABLE,
          AdviceTables.NOTES,
          DemandRow.TABLE,
          TailRow.TABLE,
          CorrelationRow.TABLE,
          AlphaRow.TABLE,
          SizeRow.TABLE,
          TimelineRow.TABLE,
          ScheduleRow.TABLE,
          StretchRow.TABLE,
          ReplayStage.NOTES,
          JobRow.TABLE,
          AllocationRow.TABLE,
          OtherRunRow.TABLE,
          PartitionRow.TABLE,
          SkippedRow.TABLE,
          SkipCountRow.TABLE,
          TraceRow.TABLE,
          SpanRow.TABLE,
          QuotaRow.TABLE,
          NodeRow.TABLE,
          NeverStartedRow.TABLE,
          NoteRow.TABLE,
          BoundaryRow.TABLE,
          ProbeRow.TABLE,
          ClassRow.TABLE,
          RunRow.TABLE,
          GradeRow.EXPECTATIONS,
          GradeRow.REPRODUCE,
          LossRow.TABLE,
          AccountingRow.TABLE,
          CardAccountingRow.TABLE,
          CandidateRow.TABLE,
          NodeTimelineRow.TABLE,
          DecisionRow.TABLE,
          InterventionRow.TABLE,
          ComparisonRow.ALTERNATIVES,
          ComparisonRow.ELSEWHERE,
          DelayShareRow.TABLE,
          OccupancyRow.TABLE);

  private AllTables() {}
}
