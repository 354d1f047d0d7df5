package dev.headroom.export.run;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.wording.Caveats;
import dev.headroom.export.wording.FolderOption;
import dev.headroom.export.wording.Outlook;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.SiteSentences;
import dev.headroom.export.wording.WaitSentences;
import java.util.List;
import java.util.stream.Collectors;

/** A whole run on one screen: what needs attention, a row for each pool, and what to do next. */
public final class Overview {

  private static final int MOST_NEEDING_ATTENTION = 8;
  private static final int MOST_POOLS = 15;
  private static final int MOST_CAUSES = 3;

  private Overview() {}

  public static Document of(Results results) {
    List<PoolResult> shown = results.worstFirst(MOST_POOLS);
    FirstScreen screen = new FirstScreen(results);
    Document document = new Document().text(results.isSynthetic() ? Caveats.SYNTHETIC : "");
    results.traces().stream()
        .filter(trace -> !trace.synthetic())
        .forEach(trace -> document.text(Caveats.contents(results, trace)));
    document
        .text(SiteSentences.found(results))
        .add(screen.attention(MOST_NEEDING_ATTENTION))
        .table(screen.table(shown))
        .more(results.pools().size() - shown.size(), PoolRow.TABLE);
    for (String policy : results.placedPolicies()) {
      document.text(Outlook.headline(results, policy));
    }
    results.placedPolicies().stream()
        .flatMap(policy -> Outlook.notAssessed(results, policy).stream())
        .distinct()
        .forEach(document::text);
    return document
        .add(CausesSection.ofFirst(results, MOST_CAUSES))
        .add(screen.doubts(shown, Integer.MAX_VALUE));
  }

  /** Where the files are, and the command that would best follow, with these options added. */
  public static String nextStep(Results results, String folder, List<String> options) {
    String map =
        "One more job: headroom plan --map"
            + (results.pools().size() > 1
                ? " --pool=" + Words.shellWord(results.worstFirst(1).get(0).name())
                : "")
            + options.stream()
                .map(option -> " " + Words.shellWord(option))
                .collect(Collectors.joining());
    // Advice rests on recorded waits.
    String next = WaitSentences.walked(results).isEmpty() ? map : "What to change: headroom advise";
    return "\n"
        + Words.printable(
            "Report: " + folder + "/" + Report.FILE + "      " + next + FolderOption.of(folder))
        + "\n";
  }
}
