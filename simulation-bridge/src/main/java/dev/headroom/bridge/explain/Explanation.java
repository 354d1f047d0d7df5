package dev.headroom.bridge.explain;

import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** The tables of one explanation. */
public record Explanation(
    LossRow loss,
    List<AccountingRow> accounting,
    List<DecisionRow> decisions,
    List<InterventionRow> interventions,
    List<ComparisonRow> alternatives,
    List<ComparisonRow> elsewhere,
    List<DelayShareRow> delayShares,
    List<OccupancyRow> occupancy,
    List<CardAccountingRow> cards,
    List<CandidateRow> candidates,
    List<NodeTimelineRow> timeline)
    implements Serializable {
  public static Explanation read(Tables tables) throws IOException {
    return new Explanation(
        tables.read(LossRow.TABLE).get(0),
        tables.read(AccountingRow.TABLE),
        tables.read(DecisionRow.TABLE),
        tables.read(InterventionRow.TABLE),
        tables.read(ComparisonRow.ALTERNATIVES),
        tables.read(ComparisonRow.ELSEWHERE),
        tables.read(DelayShareRow.TABLE),
        tables.read(OccupancyRow.TABLE),
        tables.read(CardAccountingRow.TABLE),
        tables.read(CandidateRow.TABLE),
        tables.read(NodeTimelineRow.TABLE));
  }

  void write(Workspace work) throws IOException {
    work.write(LossRow.TABLE, List.of(loss));
    work.write(AccountingRow.TABLE, accounting);
    work.write(DecisionRow.TABLE, decisions);
    work.write(InterventionRow.TABLE, interventions);
    work.write(ComparisonRow.ALTERNATIVES, alternatives);
    work.write(ComparisonRow.ELSEWHERE, elsewhere);
    work.write(DelayShareRow.TABLE, delayShares);
    work.write(OccupancyRow.TABLE, occupancy);
    work.write(CardAccountingRow.TABLE, cards);
    work.write(CandidateRow.TABLE, candidates);
    work.write(NodeTimelineRow.TABLE, timeline);
  }
}
