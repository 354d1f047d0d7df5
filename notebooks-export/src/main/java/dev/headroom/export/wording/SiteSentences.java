package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.waits.Band;
import dev.headroom.analysis.waits.SiteFileRow;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.format.Format;
import dev.headroom.ingest.site.SiteFile;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What was read about the cluster besides its log, and what would help most. */
public final class SiteSentences {
  /** A part of a Slurm site, in the order of how much it usually explains. */
  private enum Part {
    NODES("nodes", "scontrol show node", SiteFile.Kind.NODES),
    QOS("QOS limits", "sacctmgr -P show qos", SiteFile.Kind.QOS),
    RESERVATIONS(
        "reservations", "sacctmgr -P show reservation start=DATE", SiteFile.Kind.RESERVATIONS),
    ASSOCIATIONS("account limits", "sacctmgr -P show assoc", SiteFile.Kind.ASSOCIATIONS),
    EVENTS("history of drained nodes", "sacctmgr -P show event start=DATE", SiteFile.Kind.EVENTS),
    PARTITIONS("partitions", "scontrol show partition", SiteFile.Kind.PARTITIONS),
    SETTINGS("settings", "scontrol show config", SiteFile.Kind.SETTINGS);

    private final String words;
    private final String command;
    private final SiteFile.Kind kind;

    Part(String words, String command, SiteFile.Kind kind) {
      this.words = words;
      this.command = command;
      this.kind = kind;
    }

    boolean isAmong(Set<SiteFile.Kind> kinds) {
      return kinds.contains(kind)
          || (kinds.contains(SiteFile.Kind.SLURM_CONF) && (this == PARTITIONS || this == SETTINGS));
    }
  }

  private SiteSentences() {}

  /** Empty unless a Slurm log's waits have been walked. */
  public static String found(Results results) {
    if (WaitSentences.walked(results).stream()
        .noneMatch(
            pool ->
                !pool.trace().synthetic() && pool.trace().format().equals(Format.SACCT.family()))) {
      return "";
    }
    Set<SiteFile.Kind> kinds =
        results.siteFiles().stream().map(SiteFileRow::kind).collect(Collectors.toSet());
    Map<Boolean, List<Part>> parts =
        Arrays.stream(Part.values())
            .collect(Collectors.partitioningBy(part -> part.isAmong(kinds)));
    List<Part> read = requireNonNull(parts.get(true));
    String start =
        read.isEmpty()
            ? "The log came without the site's files, which headroom-collect gathers."
            : "Read with the site's "
                + Words.all(read.stream().map(part -> part.words).toList())
                + ".";
    return start
        + requireNonNull(parts.get(false)).stream()
            .max(
                Comparator.comparingDouble((Part part) -> signs(part, results))
                    .thenComparing(Comparator.reverseOrder()))
            .map(
                part ->
                    " Its "
                        + part.words
                        + " would help most: add what '"
                        + part.command
                        + "' prints.")
            .orElse("");
  }

  /**
   * The greatest share of some pool's waiting that the log puts down to what this part would state.
   */
  private static double signs(Part part, Results results) {
    Reason.Kind kind =
        part == Part.QOS
            ? Reason.Kind.LIMIT
            : part == Part.RESERVATIONS ? Reason.Kind.DOWNTIME : null;
    return kind == null
        ? 0
        : results.pools().stream()
            .mapToDouble(pool -> pool.waits().shares(Band.ALL).inferred(kind))
            .max()
            .orElse(0);
  }
}
