package dev.headroom.cli.option;

import dev.headroom.data.user.Flags;
import dev.headroom.ingest.format.Format;
import dev.headroom.ingest.record.PoolBy;
import dev.headroom.ingest.tables.Attempts;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.text.DateOrder;
import dev.headroom.ingest.text.DecimalMark;
import dev.headroom.ingest.text.NumberUnit;
import dev.headroom.pipeline.options.ReadingOptions;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How logs are read. */
@Heading("Reading the log")
public final class IngestFlags {
  /** For the help. */
  static final class FormatNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Format.names().iterator();
    }
  }

  @Option(
      names = Flags.FORMAT,
      paramLabel = "NAME",
      completionCandidates = FormatNames.class,
      description = "One of ${COMPLETION-CANDIDATES}. Default: told from the content.")
  public @Nullable String format;

  @Option(
      names = Flags.COLUMN,
      paramLabel = "OURS=THEIRS",
      description =
          "Maps a column of a table of jobs, as in gpus=accelerators or gpus=workers*gpus_each.")
  public Map<String, String> columns = new TreeMap<>();

  @Option(
      names = "--unit",
      paramLabel = "COLUMN=UNIT",
      description = "What a column of numbers counts: ns, us, ms, s, min or h. Default: s.")
  Map<String, NumberUnit> units = new TreeMap<>();

  @Option(
      names = "--row-per-job",
      description = "Makes every row of a table a job, whatever its id.")
  boolean rowPerJob;

  @Option(
      names = "--one-trace",
      description = "Takes all inputs as one trace, such as several exports of one cluster.")
  boolean oneTrace;

  @Option(
      names = "--columns",
      paramLabel = "NAME",
      split = ",",
      description = "The columns of a sacct export that has no header.")
  List<String> sacctColumns = new ArrayList<>();

  @Option(
      names = "--pool-by",
      paramLabel = "WHAT",
      description =
          "partition, gpu-type, account, qos, user or none, as far as the format has them.")
  @Nullable PoolBy poolBy;

  @Option(
      names = "--resource",
      paramLabel = "gpu|cpu",
      defaultValue = "gpu",
      description = "What to count in a sacct export or a PBS log. Default: gpu.")
  Resource resource = Resource.GPU;

  @Option(
      names = "--attempts",
      paramLabel = "first|all",
      description = "Which runs of a job count. Default: first for Philly, else all.")
  @Nullable Attempts attempts;

  @Option(
      names = Flags.FROM,
      paramLabel = "TIME",
      description =
          "Clips allocations to a window that starts here: a date, or seconds on the log's clock.")
  @Nullable String from;

  @Option(
      names = Flags.TO,
      paramLabel = "TIME",
      description = "Clips them to a window that ends here.")
  @Nullable String to;

  @Option(
      names = "--timezone",
      paramLabel = "ZONE",
      defaultValue = "UTC",
      description = "The zone of times that state none. Default: UTC.")
  ZoneId zone = ZoneOffset.UTC;

  @Option(
      names = "--date-order",
      paramLabel = "dmy|mdy|ymd",
      description = "Settles dates such as 03/04/2025.")
  @Nullable DateOrder dateOrder;

  @Option(
      names = "--decimal-mark",
      paramLabel = "point|comma",
      description = "Settles numbers such as 1,500.")
  @Nullable DecimalMark decimalMark;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The encoding of the text, as in GBK. Default: UTF-8, UTF-16 or Windows-1252.")
  @Nullable Charset encoding;

  @Option(names = "--strict", description = "Makes a defect in a record an error.")
  boolean strict;

  /** The usual options, with each that was given in its place. */
  public ReadingOptions over(ReadingOptions usual, GivenOptions given) {
    return new ReadingOptions(
        given.has(Flags.FORMAT) ? format : usual.format(),
        given.has(Flags.COLUMN) ? new TreeMap<>(columns) : usual.columns(),
        given.has("--unit") ? new TreeMap<>(units) : usual.units(),
        given.has("--row-per-job") ? rowPerJob : usual.rowPerJob(),
        given.has("--one-trace") ? oneTrace : usual.oneTrace(),
        given.has("--columns") ? sacctColumns : usual.sacctColumns(),
        given.has("--pool-by") ? poolBy : usual.poolBy(),
        given.has("--resource") ? resource : usual.resource(),
        given.has("--attempts") ? attempts : usual.attempts(),
        given.has(Flags.FROM) ? from : usual.from(),
        given.has(Flags.TO) ? to : usual.to(),
        given.has("--timezone") ? zone : usual.timezone(),
        given.has("--date-order") ? dateOrder : usual.dateOrder(),
        given.has("--decimal-mark") ? decimalMark : usual.decimalMark(),
        given.has("--encoding") ? (encoding == null ? null : encoding.name()) : usual.encoding(),
        given.has("--strict") ? strict : usual.strict());
  }
}
