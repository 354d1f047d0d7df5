package dev.headroom.export.terminal;

import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.plan.WaitMapRow;
import dev.headroom.export.wording.Caveats;
import dev.headroom.export.wording.MapSentences;
import dev.headroom.export.wording.PlanSentences;
import dev.headroom.export.wording.WarrantSentences;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A plan for the terminal. */
public final class PlanSummary {
  private static final int MOST_MAPS = 2;

  private PlanSummary() {}

  public static String of(PlanSentences told) {
    TerminalPage page = new TerminalPage();
    WarrantSentences warrant = new WarrantSentences(told);
    warrant.doubt().ifPresent(page::text);
    if (told.synthetic()) {
      page.text(Caveats.SYNTHETIC);
    }
    told.answer().forEach(sentence -> page.block().text(sentence));
    page.block().table(scenarios(told)).block().text(told.caption());
    maps(told, page);
    page.block();
    warrant.checks().forEach(page::item);
    told.warnings().forEach(page::item);
    return page.toString();
  }

  /** A scenario's name and capacity stand above its rows, where a long name widens nothing. */
  private static TextTable scenarios(PlanSentences told) {
    String[] headings = told.headings();
    TextTable table = new TextTable(Arrays.copyOfRange(headings, 2, headings.length));
    String above = "";
    for (PlanRow row : told.keyRows()) {
      if (!row.scenario().equals(above)) {
        table.title(row.scenario() + ", on " + told.resource().amount(row.capacityGpus()));
      }
      above = row.scenario();
      List<String> cells = new ArrayList<>(told.cells(row).subList(2, headings.length));
      cells.set(0, "  " + cells.get(0));
      table.add(cells);
    }
    return table;
  }

  private static void maps(PlanSentences told, TerminalPage page) {
    MapSentences words = new MapSentences(told);
    Map<String, List<WaitMapRow>> maps = words.maps(told.lead());
    maps.entrySet().stream()
        .limit(MOST_MAPS)
        .forEach(
            map -> {
              TextTable table = new TextTable(words.headings(map.getValue()));
              MapSentences.bySize(map.getValue())
                  .forEach(size -> table.add(MapSentences.cells(size)));
              page.block().text(words.caption(map.getKey(), told.lead())).table(table);
            });
    page.more(maps.size() - MOST_MAPS, WaitMapRow.TABLE);
  }
}
