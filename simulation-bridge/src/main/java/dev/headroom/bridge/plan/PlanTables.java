package dev.headroom.bridge.plan;

import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.OfPool;
import dev.headroom.ingest.tables.PoolKey;
import java.io.IOException;
import java.util.List;

/** The tables of a plan. */
public record PlanTables(
    List<PlanRow> rows,
    List<SizingRow> sizing,
    List<SizingCurveRow> curve,
    List<WaitMapRow> map,
    List<PlanAccountRow> accounts,
    PlanChecks checks,
    List<NoteRow> notes) {
  public static final Table<NoteRow> NOTES =
      Table.of(
          "plan_notes", NoteRow.class, "Warnings about a plan, such as a log without time limits.");

  public static PlanTables read(Tables tables) throws IOException {
    return new PlanTables(
        tables.read(PlanRow.TABLE),
        tables.read(SizingRow.TABLE),
        tables.read(SizingCurveRow.TABLE),
        tables.read(WaitMapRow.TABLE),
        tables.read(PlanAccountRow.TABLE),
        new PlanChecks(
            tables.read(ModelRow.TABLE),
            tables.read(PlanChecks.FIDELITY),
            tables.read(ForecastRow.TABLE),
            tables.read(BacktestRow.TABLE)),
        tables.read(NOTES));
  }

  /** The rows of one answer, with all notes. */
  public PlanTables about(PoolKey pool) {
    return new PlanTables(
        of(rows, pool),
        sizing,
        curve,
        map,
        of(accounts, pool),
        new PlanChecks(
            of(checks.models(), pool),
            of(checks.fidelity(), pool),
            of(checks.forecast(), pool),
            checks.backtest()),
        notes);
  }

  private static <R extends OfPool> List<R> of(List<R> rows, PoolKey pool) {
    return rows.stream().filter(row -> row.key().equals(pool)).toList();
  }

  void write(Workspace work) throws IOException {
    work.write(PlanRow.TABLE, rows);
    work.write(SizingRow.TABLE, sizing);
    work.write(SizingCurveRow.TABLE, curve);
    work.write(WaitMapRow.TABLE, map);
    work.write(PlanAccountRow.TABLE, accounts);
    work.write(ModelRow.TABLE, checks.models());
    work.write(PlanChecks.FIDELITY, checks.fidelity());
    work.write(ForecastRow.TABLE, checks.forecast());
    work.write(BacktestRow.TABLE, checks.backtest());
    work.write(NOTES, notes);
  }
}
