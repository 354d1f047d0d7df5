package dev.headroom.export.advise;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.advise.AdviceTables;
import dev.headroom.bridge.advise.AdvisedChangeRow;
import dev.headroom.bridge.advise.Check;
import dev.headroom.bridge.advise.SearchRow;
import dev.headroom.bridge.plan.PlannedPools;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.data.store.Tables;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Item;
import dev.headroom.export.document.WebPage;
import dev.headroom.export.run.EvidenceSection;
import dev.headroom.export.wording.Caveats;
import dev.headroom.export.wording.FolderOption;
import dev.headroom.ingest.tables.NoteCode;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.tables.TraceRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The advice: a screen of it for the terminal, and all of it for the page. */
public final class AdviceDocument {

  public static final String FILE = "advice.html";

  private static final int MOST_ON_A_SCREEN = 3;
  private static final int MOST_WITHOUT_ADVICE = 4;

  private final AdviceTables tables;
  private final List<TraceRow> traces;
  private final List<PoolRow> pools;
  private final Map<PoolKey, List<SearchRow>> searches;

  /**
   * The best for each goal of each search first, then the second best, and so on. Its place, from
   * 1, is a change's number.
   */
  private final List<Advice> advice;

  public AdviceDocument(AdviceTables tables, Tables measured) throws IOException {
    this.tables = tables;
    traces = measured.read(TraceRow.TABLE);
    pools = measured.read(PoolRow.TABLE);
    searches =
        tables.searches().stream()
            .collect(
                Collectors.groupingBy(SearchRow::key, LinkedHashMap::new, Collectors.toList()));
    Map<String, Resource> resources =
        traces.stream().collect(Collectors.toMap(TraceRow::trace, TraceRow::resource));
    advice =
        tables.changes().stream()
            .filter(row -> row.check() != Check.NOT_CONFIRMED)
            .sorted(Comparator.comparingLong(AdvisedChangeRow::rank))
            .collect(
                Collectors.groupingBy(
                    row -> List.of(row.trace(), row.change()),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values()
            .stream()
            .map(
                ranks ->
                    Advice.of(ranks, tables, requireNonNull(resources.get(ranks.get(0).trace()))))
            .toList();
  }

  /** Takes the output folder as it was typed. */
  public Document summary(String folder) {
    List<SearchRow> made = searches.values().stream().map(goals -> goals.get(0)).toList();
    long tried = made.stream().mapToLong(SearchRow::tried).sum();
    Document document =
        opening()
            .text(
                tried == 0
                    ? ""
                    : logs()
                        + ": "
                        + Words.count(tried, "change")
                        + " tried, in "
                        + Words.count(made.stream().mapToLong(SearchRow::replays).sum(), "replay")
                        + " of the log.");
    for (Advice one : onTheScreen()) {
      document
          .heading(title(one))
          .items(one.gains())
          .item(one.price())
          .code(List.of("headroom plan " + one.first().change() + FolderOption.of(folder)));
    }
    return document
        .add(withoutAdvice(MOST_WITHOUT_ADVICE))
        .add(doubts())
        .paragraph(
            advice.isEmpty()
                ? ""
                : folder
                    + "/"
                    + FILE
                    + " has the lines that make and undo each change"
                    + (advice.size() > MOST_ON_A_SCREEN
                        ? ", and " + Words.count(advice.size() - MOST_ON_A_SCREEN, "more change")
                        : "")
                    + ". Headroom itself changes nothing.");
  }

  /** Takes the stage's options as the manifest has them. */
  public String html(JsonNode options) {
    Document best = new Document();
    onTheScreen()
        .forEach(
            one -> best.item(new Item(title(one), id(one), "", "", String.join(" ", one.gains()))));
    Document page =
        opening()
            .section("findings", best)
            .text(
                advice.size() > MOST_ON_A_SCREEN
                    ? "Below: the price and the lines of these, and "
                        + Words.count(advice.size() - MOST_ON_A_SCREEN, "more change")
                        + "."
                    : "")
            .add(withoutAdvice(Integer.MAX_VALUE))
            .add(doubts());
    searches
        .keySet()
        .forEach(
            search ->
                TradeOff.of(
                        name(search),
                        tables.tried().stream().filter(row -> row.key().equals(search)).toList(),
                        advice)
                    .ifPresent(page::figure));
    page.heading(advice.isEmpty() ? "" : "Each change");
    advice.forEach(
        one ->
            page.fold(
                id(one),
                new Item(title(one), ""),
                onTheScreen().contains(one),
                new ChangeSection(one).document()));
    page.heading("What this rests on")
        .items(evidence())
        .caption("Options: " + EvidenceSection.spell(options));
    return WebPage.render("advice", "What to change", logs(), page);
  }

  private String logs() {
    return Words.some(traces.stream().map(TraceRow::trace).toList(), 3);
  }

  private Document opening() {
    return new Document()
        .banner(traces.stream().anyMatch(TraceRow::synthetic) ? Caveats.SYNTHETIC : "");
  }

  private List<Advice> onTheScreen() {
    return advice.subList(0, Math.min(advice.size(), MOST_ON_A_SCREEN));
  }

  /** Searches that ended alike share a line. */
  private Document withoutAdvice(int most) {
    Map<String, List<String>> bySentence = new LinkedHashMap<>();
    searches.forEach(
        (search, goals) ->
            bySentence
                .computeIfAbsent(
                    NoAdviceSentences.of(goals, searches.size() == 1), any -> new ArrayList<>())
                .add(name(search)));
    bySentence.remove("");
    Document document = new Document();
    if (searches.size() == 1) {
      bySentence.keySet().forEach(document::paragraph);
      return document;
    }
    document.heading(bySentence.isEmpty() ? "" : "Without advice");
    bySentence.entrySet().stream()
        .limit(most)
        .forEach(
            ended ->
                document.item(
                    new Item(Words.some(ended.getValue(), MOST_WITHOUT_ADVICE), ended.getKey())));
    return document.more(bySentence.size() - (long) most, SearchRow.TABLE);
  }

  /** What would make the advice wrong. */
  private Document doubts() {
    List<String> doubts = new ArrayList<>();
    List<String> unreliable =
        advice.stream()
            .flatMap(one -> one.effects().stream())
            .filter(
                row ->
                    Boolean.FALSE.equals(row.reliable())
                        && !row.pool().equals(PlannedPools.WHOLE_SITE))
            .map(row -> row.band() == JobGroup.LARGE ? "large jobs in " + row.pool() : row.pool())
            .distinct()
            .toList();
    if (!unreliable.isEmpty()) {
      doubts.add(
          "Do not rely on the figures for "
              + Words.some(unreliable, 3)
              + ": the replay is far from their recorded waits.");
    }
    List<String> estimated =
        pools.stream()
            .filter(
                pool ->
                    pool.capacitySource() == PoolRow.CapacitySource.PEAK
                        && advice.stream().anyMatch(one -> one.first().key().equals(pool.key())))
            .map(PoolRow::pool)
            .toList();
    if (!estimated.isEmpty()) {
      doubts.add(
          "The capacity of "
              + Words.some(estimated, 3)
              + " is estimated from peak use. State it with --capacity POOL=N.");
    }
    tables.notes().stream()
        .filter(note -> !advice.isEmpty() && note.code() == NoteCode.SITE_NOT_AS_STATED)
        .map(NoteRow::note)
        .distinct()
        .forEach(doubts::add);
    long untried = searches.values().stream().mapToLong(goals -> goals.get(0).untried()).sum();
    if (untried > 0) {
      doubts.add(
          "The budget left "
              + Words.count(untried, "change")
              + " untried; a higher --budget tries more.");
    }
    return new Document().paragraph(String.join(" ", doubts));
  }

  private List<String> evidence() {
    List<String> sentences = new ArrayList<>();
    sentences.add(
        "Each change was chosen on the jobs of the log's first two thirds. It is confirmed if those"
            + " of the last third gain too, by more than they do in any repeat of today with each"
            + " job's length moved by up to 1%.");
    searches.forEach(
        (search, goals) -> {
          SearchRow row = goals.get(0);
          if (row.tried() > 0) {
            sentences.add(
                (searches.size() > 1 ? name(search) + ": " : "")
                    + Words.count(row.tried(), "change")
                    + " tried, in "
                    + Words.count(row.replays(), "replay")
                    + ". The replay of today is within "
                    + Words.fixed(requireNonNull(row.fittedGap()), 1)
                    + " times the recorded waits.");
          }
        });
    List<String> byChance =
        tables.changes().stream()
            .filter(row -> row.check() == Check.NOT_CONFIRMED)
            .map(
                row ->
                    row.summary()
                        + " (for "
                        + Advice.jobs(row.goal())
                        + (searches.size() > 1 ? " in " + name(row.key()) : "")
                        + ")")
            .toList();
    if (!byChance.isEmpty()) {
      sentences.add(
          "These helped in the first two thirds and were not confirmed, so they are no advice: "
              + String.join("; ", byChance)
              + ".");
    }
    tables.notes().stream()
        .filter(note -> note.code() != NoteCode.SITE_NOT_AS_STATED)
        .forEach(note -> sentences.add(note.pool() + ": " + note.note()));
    sentences.add(
        "Every job keeps its real arrival and length. With shorter waits or higher limits, people"
            + " would have submitted differently.");
    return sentences;
  }

  private String title(Advice one) {
    boolean namesPool =
        searches.size() > 1
            || (pools.size() > 1 && !one.first().pool().equals(PlannedPools.WHOLE_SITE));
    return (advice.indexOf(one) + 1)
        + ". "
        + (namesPool
            ? "For " + name(one.first().key()) + ", " + one.first().summary()
            : one.title());
  }

  private String id(Advice one) {
    return "change-" + (advice.indexOf(one) + 1);
  }

  private String name(PoolKey search) {
    return pools.stream()
        .filter(pool -> pool.key().equals(search))
        .findFirst()
        .map(pool -> pool.nameAmong(pools))
        .orElse(search.trace());
  }
}
