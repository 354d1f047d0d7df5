package dev.headroom.export.explain;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.bridge.explain.AccountingRow;
import dev.headroom.bridge.explain.CardAccountingRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import dev.headroom.export.document.WebPage;
import dev.headroom.export.run.EvidenceSection;
import dev.headroom.export.wording.Caveats;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;

/** An explanation: the loss, the decisions behind it, and whether it holds on other jobs. */
public final class LossDocument {
  public static final String FILE = "explain.html";

  private LossDocument() {}

  /** Takes the stage's options as the manifest has them. */
  public static String html(LossSentences words, JsonNode options) {
    Document page =
        of(words)
            .caption(
                "Options: "
                    + EvidenceSection.spell(options)
                    + ". Times are in UTC, or in seconds on the log's own clock. The replay has no"
                    + " borrowing between pools"
                    + (words.explanation().timeline().isEmpty()
                        ? ", and treats GPUs as interchangeable."
                        : "."));
    return WebPage.render(
        "explain",
        "Why a scheduler lost",
        words.explanation().loss().trace() + ", pool " + words.explanation().loss().pool(),
        page);
  }

  public static Document of(LossSentences words) {
    LossFigures figures = new LossFigures(words);
    Document document =
        new Document()
            .doubt(words.fidelity().orElse(""))
            .banner(words.trace().synthetic() ? Caveats.SYNTHETIC : "")
            .headline(words.headline())
            .text(words.job())
            .paragraph("One decision forced. " + String.join(" ", words.intervention()));
    figures.timelines().forEach(document::figure);
    figures.schedules().forEach(document::figure);
    return document
        .heading("The size and the shape of the loss")
        .items(words.loss())
        .item(words.shape())
        .figures(figures.distributions())
        .heading("Where the time went")
        .table(accounts(words))
        .add(new DecisionSection(words).document())
        .heading(words.alternatives().isEmpty() ? "" : "Other explanations")
        .items(words.alternatives())
        .add(new ElsewhereSection(words).document());
  }

  /** Those of the whole pool and then, where it has several, those of each type of card. */
  private static Grid<AccountingRow> accounts(LossSentences words) {
    List<CardAccountingRow> cards = words.explanation().cards();
    List<AccountingRow> rows = new ArrayList<>(words.explanation().accounting());
    if (cards.stream().map(CardAccountingRow::type).distinct().count() > 1) {
      cards.forEach(card -> rows.add(card.labelled()));
    }
    Grid<AccountingRow> grid =
        new Grid<>(rows)
            .caption(
                "In "
                    + words.trace().resource().plural()
                    + " x "
                    + words.unit()
                    + ", from the first submission to the last end. Free time while jobs wait can"
                    + " be the price of making room for a large one.")
            .text("Policy", AccountingRow::policy);
    BiConsumer<String, ToDoubleFunction<AccountingRow>> part =
        (heading, seconds) ->
            grid.spelled(
                heading,
                seconds::applyAsDouble,
                row ->
                    Words.fixed(seconds.applyAsDouble(row) / words.unitSeconds(), 1)
                        + " ("
                        + Words.fixed(
                            100
                                * seconds.applyAsDouble(row)
                                / Math.max(row.totalGpuS(), Double.MIN_NORMAL),
                            1)
                        + "%)");
    part.accept("Useful work", AccountingRow::computeGpuS);
    part.accept(
        cards.isEmpty() ? "Restarts" : "Load, drain, restarts", AccountingRow::overheadGpuS);
    part.accept("Free, jobs waiting", AccountingRow::idleWaitingGpuS);
    part.accept("Free, none waiting", AccountingRow::idleEmptyGpuS);
    return grid.fixed("Total", row -> row.totalGpuS() / words.unitSeconds(), 1);
  }
}
