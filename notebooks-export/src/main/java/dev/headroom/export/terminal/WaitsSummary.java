package dev.headroom.export.terminal;

import dev.headroom.analysis.waits.Cause;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.WaitSentences;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** The recorded waits for the terminal. */
final class WaitsSummary {
  private WaitsSummary() {}

  static void addTo(TerminalPage page, Results results, int mostPools) {
    List<PoolResult> walked = WaitSentences.walked(results);
    page.block().text(WaitSentences.headline(results));
    if (walked.isEmpty()) {
      return;
    }
    List<PoolResult> shown = walked.stream().limit(mostPools).toList();
    page.text(WaitSentences.terms(results));

    List<Cause> causes = WaitSentences.causes(shown);
    TextTable table =
        new TextTable(
            Stream.of(
                    Stream.of("Pool", "Band", ">Jobs", ">p90 wait", ">Longest"),
                    causes.stream().map(cause -> ">" + WordUtils.capitalize(Words.label(cause))),
                    Stream.of(">Starved"))
                .flatMap(part -> part)
                .toArray(String[]::new));
    for (PoolResult pool : shown) {
      page.item(pool.name() + ": " + WaitSentences.of(pool).orElseThrow());

      List<WaitRow> bands =
          shown.size() == 1
              ? pool.waits().by(WaitRow.By.BAND)
              : Stream.concat(pool.waits().all().stream(), pool.waits().large().stream()).toList();
      bands.forEach(
          band -> table.add(cells(band.equals(bands.get(0)) ? pool.name() : "", band, causes)));
    }
    page.block().table(table).more(walked.size() - shown.size(), WaitRow.TABLE).block();
    page.text(
        "Shares of the waiting of the jobs that started. "
            + causes.stream()
                .map(
                    cause ->
                        WordUtils.capitalize(Words.label(cause))
                            + ": "
                            + WaitSentences.meaning(cause)
                            + ".")
                .collect(Collectors.joining(" ")));
    PoolResult.bySentence(shown, WaitSentences::caveats, PoolResult::name)
        .forEach((caveat, pools) -> page.item(Words.some(pools, 10) + ": " + caveat));
    List<String> unwalked =
        results.pools().stream()
            .filter(pool -> pool.waits().all().isEmpty())
            .map(PoolResult::name)
            .toList();
    if (!unwalked.isEmpty()) {
      page.item(
          "With no recorded waits, or left out by --min-jobs, and so not judged: "
              + Words.some(unwalked, 10)
              + ".");
    }
  }

  private static List<String> cells(String pool, WaitRow row, List<Cause> causes) {
    List<String> cells =
        new ArrayList<>(
            List.of(
                pool,
                row.group(),
                Words.count(row.jobs() + row.neverStartedJobs()),
                row.p90WaitS() == null ? "" : Words.duration(row.p90WaitS()),
                Words.duration(row.longestWaitS())));
    for (Cause cause : causes) {
      cells.add(
          row.waitS() == 0 ? "" : Words.fixed(100 * row.seconds(cause) / row.waitS(), 0) + "%");
    }
    cells.add(Words.count(row.starvedJobs()));
    return cells;
  }
}
