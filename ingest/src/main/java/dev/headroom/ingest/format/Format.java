package dev.headroom.ingest.format;

import dev.headroom.ingest.format.kueue.KueueFormat;
import dev.headroom.ingest.format.pai.PaiFormat;
import dev.headroom.ingest.format.pai.PaiSampleFormat;
import dev.headroom.ingest.format.pbs.PbsFormat;
import dev.headroom.ingest.format.philly.PhillyFormat;
import dev.headroom.ingest.format.sacct.JobcompFormat;
import dev.headroom.ingest.format.sacct.SacctFormat;
import dev.headroom.ingest.format.sacct.SacctJsonFormat;
import dev.headroom.ingest.format.swf.SwfFormat;
import dev.headroom.ingest.format.table.DailyQuotasFormat;
import dev.headroom.ingest.format.table.TableFormat;
import dev.headroom.ingest.record.LogFormat;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.source.Source;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Every format, in the order in which a log is tried against them. */
public enum Format {
  KUEUE("kueue", new KueueFormat()),
  PHILLY("philly", new PhillyFormat()),
  SACCT_JSON("sacct", new SacctJsonFormat()),
  JOBCOMP("sacct", new JobcompFormat()),
  SACCT("sacct", new SacctFormat()),
  PBS("pbs", new PbsFormat()),
  SWF("swf", new SwfFormat()),
  PAI_SAMPLE("pai", new PaiSampleFormat()),
  PAI("pai", new PaiFormat()),
  DAILY_QUOTAS("table", new DailyQuotasFormat()),
  TABLE("table", new TableFormat());

  /** Public traces that are plain tables. */
  private static final Map<String, String> ALIASES = Map.of("helios", "table", "acme", "table");

  private final String family;

  @SuppressWarnings("ImmutableEnumChecker") // Formats hold no state.
  private final LogFormat rules;

  Format(String family, LogFormat rules) {
    this.family = family;
    this.rules = rules;
  }

  /** What {@code --format} takes. */
  public static List<String> names() {
    return Stream.concat(Arrays.stream(values()).map(Format::family), ALIASES.keySet().stream())
        .distinct()
        .sorted()
        .toList();
  }

  /** The format of a log, among those that the options allow. */
  public static Optional<Format> of(Source source, ReadOptions options) {
    return allowed(options).stream()
        .filter(format -> format.rules.recognises(source, options))
        .findFirst();
  }

  /** The format that can best say what an unrecognised log lacks. */
  public static Format fallback(ReadOptions options) {
    List<Format> allowed = allowed(options);
    return allowed.get(allowed.size() - 1);
  }

  /** The name that users know it by. Formats of one family can form one trace. */
  public String family() {
    return family;
  }

  public LogFormat rules() {
    return rules;
  }

  private static List<Format> allowed(ReadOptions options) {
    String asked = options.format();
    return Arrays.stream(values())
        .filter(format -> asked == null || format.family.equals(ALIASES.getOrDefault(asked, asked)))
        .toList();
  }
}
