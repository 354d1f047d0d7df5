package dev.headroom.bridge.advise;

import dev.headroom.bridge.plan.PlanAccountRow;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.NoteRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The tables of the advise stage. */
public record AdviceTables(
    List<SearchRow> searches,
    List<AdvisedChangeRow> changes,
    List<AdviceRow> effects,
    List<PlanAccountRow> accounts,
    List<TriedChangeRow> tried,
    List<NoteRow> notes) {

  public static final Table<PlanAccountRow> ACCOUNTS =
      Table.of(
          "advice_accounts",
          PlanAccountRow.class,
          "Who gains and who pays for each advised change. The scenario is its change in the advice"
              + " table.");

  public static final Table<NoteRow> NOTES =
      Table.of(
          "advice_notes", NoteRow.class, "Warnings about the replays that the advice rests on.");

  /** Empty lists to add to. */
  AdviceTables() {
    this(
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>());
  }

  public static AdviceTables read(Tables tables) throws IOException {
    return new AdviceTables(
        tables.read(SearchRow.TABLE),
        tables.read(AdvisedChangeRow.TABLE),
        tables.read(AdviceRow.TABLE),
        tables.read(ACCOUNTS),
        tables.read(TriedChangeRow.TABLE),
        tables.read(NOTES));
  }

  void write(Workspace work) throws IOException {
    work.write(SearchRow.TABLE, searches);
    work.write(AdvisedChangeRow.TABLE, changes);
    work.write(AdviceRow.TABLE, effects);
    work.write(ACCOUNTS, accounts);
    work.write(TriedChangeRow.TABLE, tried);
    work.write(NOTES, notes);
  }
}
