package dev.headroom.export.terminal;

import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.plan.WaitMapRow;
import dev.headroom.export.wording.Caveats;
import dev.headroom.export.wording.MapSentences;
import dev.headroom.export.wording.PlanCheckSentences;
import dev.headroom.export.wording.PlanSentences;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A plan for the terminal. */
public final class PlanSummary {
  private static final int MOST_MAPS = 2;

  private PlanSummary() {}

  public static String of(PlanSentences plan) {
    TerminalPage page = new TerminalPage();
    PlanCheckSentences checks = new PlanCheckSentences(plan);
    checks.opening().ifPresent(page::text);
    if (plan.synthetic()) {
      page.text(Caveats.SYNTHETIC);
    }
    plan.answer().forEach(sentence -> page.block().text(sentence));
    page.block().table(scenarios(plan)).block().text(plan.caption());
    maps(plan, page);
    page.block();
    checks.evidence().forEach(page::item);
    plan.warnings().forEach(page::item);
    return page.toString();
  }

  /** A scenario's name and capacity stand above its rows, where a long name widens nothing. */
  private static TextTable scenarios(PlanSentences plan) {
    String[] headings = plan.headings();
    TextTable table = new TextTable(Arrays.copyOfRange(headings, 2, headings.length));
    String above = "";
    for (PlanRow row : plan.keyRows()) {
      if (!row.scenario().equals(above)) {
        table.title(row.scenario() + ", on " + plan.resource().amount(row.capacityGpus()));
      }
      above = row.scenario();
      List<String> cells = new ArrayList<>(plan.cells(row).subList(2, headings.length));
      cells.set(0, "  " + cells.get(0));
      table.add(cells);
    }
    return table;
  }

  private static void maps(PlanSentences plan, TerminalPage page) {
    MapSentences words = new MapSentences(plan);
    Map<String, List<WaitMapRow>> maps = words.maps();
    maps.entrySet().stream()
        .limit(MOST_MAPS)
        .forEach(
            map -> {
              TextTable table = new TextTable(words.headings(map.getValue()));
              MapSentences.bySize(map.getValue())
                  .forEach(size -> table.add(MapSentences.cells(size)));
              page.block().text(words.caption(map.getKey())).table(table);
            });
    page.more(maps.size() - MOST_MAPS, WaitMapRow.TABLE);
  }
}
