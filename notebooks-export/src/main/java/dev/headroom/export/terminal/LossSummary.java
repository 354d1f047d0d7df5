package dev.headroom.export.terminal;

import dev.headroom.bridge.explain.DecisionRow;
import dev.headroom.bridge.explain.Explanation;
import dev.headroom.export.wording.Caveats;
import dev.headroom.export.wording.ChoiceSentences;
import dev.headroom.export.wording.DecisionSentences;
import dev.headroom.export.wording.ElsewhereSentences;
import dev.headroom.export.wording.LossSentences;
import java.util.List;

/** An explanation for the terminal. */
public final class LossSummary {
  private LossSummary() {}

  public static String of(LossSentences told) {
    Explanation explanation = told.explanation();
    TerminalPage page =
        new TerminalPage()
            .text(
                told.trace().synthetic()
                    ? Caveats.SYNTHETIC + " " + told.headline()
                    : told.headline());
    told.loss().forEach(page::item);
    page.item(told.shape());
    page.block().text("Where the time went. " + told.accountingCaption());
    table(page, told.accountingHeadings(), told.accounts().stream().map(told::cells).toList());
    page.block().text("The decisions. " + told.job());
    DecisionSentences decisions = new DecisionSentences(told);
    table(
        page,
        DecisionSentences.headings(),
        decisions.shown().stream().map(decisions::cells).toList());
    page.more(explanation.decisions().size() - decisions.shown().size(), DecisionRow.TABLE);
    decisions.legend().ifPresent(page::text);
    ChoiceSentences choice = new ChoiceSentences(told);
    if (!choice.candidates().isEmpty()) {
      page.block().text("The choice of GPUs. " + choice.caption());
      table(
          page,
          ChoiceSentences.headings(),
          choice.candidates().stream().map(choice::cells).toList());
    }
    page.block().text("One decision forced. " + String.join(" ", told.intervention()));
    if (!told.alternatives().isEmpty()) {
      page.block().text("Other explanations. " + String.join(" ", told.alternatives()));
    }
    ElsewhereSentences elsewhere = new ElsewhereSentences(told);
    page.block().text("Elsewhere. " + elsewhere.caption());
    table(
        page,
        elsewhere.headings(),
        elsewhere.comparisons().stream().map(elsewhere::cells).toList());
    return page.toString();
  }

  private static void table(TerminalPage page, String[] headings, List<List<String>> rows) {
    if (!rows.isEmpty()) {
      TextTable table = new TextTable(headings);
      rows.forEach(table::add);
      page.table(table);
    }
  }
}
