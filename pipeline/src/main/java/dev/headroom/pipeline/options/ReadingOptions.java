package dev.headroom.pipeline.options;

import dev.headroom.data.user.Flags;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.assemble.AssembleOptions;
import dev.headroom.ingest.format.Format;
import dev.headroom.ingest.format.table.Field;
import dev.headroom.ingest.record.PoolBy;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.record.TableOptions;
import dev.headroom.ingest.rules.Window;
import dev.headroom.ingest.spark.IngestOptions;
import dev.headroom.ingest.tables.Attempts;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.text.AmbiguousValue;
import dev.headroom.ingest.text.BadValue;
import dev.headroom.ingest.text.DateOrder;
import dev.headroom.ingest.text.DecimalMark;
import dev.headroom.ingest.text.NumberUnit;
import dev.headroom.ingest.text.Numbers;
import dev.headroom.ingest.text.StatedConventions;
import dev.headroom.ingest.text.Times;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options of the ingest stage. A null leaves the choice to the format.
 *
 * @param from the start of the window: a date, which is read in the zone, or seconds on the log's
 *     clock
 * @param to its end
 */
public record ReadingOptions(
    @Nullable String format,
    SortedMap<String, String> columns,
    SortedMap<String, NumberUnit> units,
    boolean rowPerJob,
    boolean oneTrace,
    List<String> sacctColumns,
    @Nullable PoolBy poolBy,
    Resource resource,
    @Nullable Attempts attempts,
    @Nullable String from,
    @Nullable String to,
    ZoneId timezone,
    @Nullable DateOrder dateOrder,
    @Nullable DecimalMark decimalMark,
    @Nullable String encoding,
    boolean strict) {
  public static final ReadingOptions DEFAULTS =
      new ReadingOptions(
          null,
          Collections.emptySortedMap(),
          Collections.emptySortedMap(),
          false,
          false,
          List.of(),
          null,
          Resource.GPU,
          null,
          null,
          null,
          ZoneId.of("UTC"),
          null,
          null,
          null,
          false);

  public ReadingOptions {
    if (format != null && !Format.names().contains(format)) {
      throw UserError.invalid(Flags.FORMAT, format, "one of " + String.join(", ", Format.names()));
    }
    columns.keySet().forEach(Field::named);
  }

  /**
   * Reads a time that the user gave, as the log's own are read. The name is for the message if it
   * is none.
   */
  public long time(String name, String text) {
    try {
      return Times.strict(timezone, dateOrder).millis(text.strip());
    } catch (BadValue | AmbiguousValue e) {
      throw UserError.invalid(
          name,
          Words.quote(text),
          "a date such as 2025-03-01 or 2025-03-01T10:00:00, or seconds on the log's clock");
    }
  }

  /** Whether other options give a log the same pools, of the same thing. */
  public boolean givesSamePools(ReadingOptions other) {
    return poolBy == other.poolBy
        && resource == other.resource
        && oneTrace == other.oneTrace
        && columns.equals(other.columns);
  }

  /** These options for a log whose export says which zone its times are in. */
  public ReadingOptions exportedIn(@Nullable Window window) {
    return new ReadingOptions(
        format,
        columns,
        units,
        rowPerJob,
        oneTrace,
        sacctColumns,
        poolBy,
        resource,
        attempts,
        from,
        to,
        Window.zone(timezone, window),
        dateOrder,
        decimalMark,
        encoding,
        strict);
  }

  public boolean hasWindow() {
    return from != null || to != null;
  }

  /** Takes the partitions that a file of capacities merges into pools. */
  public IngestOptions forStage(Map<String, String> merges) {
    return forStage(
        new AssembleOptions(
            attempts,
            from == null ? Long.MIN_VALUE : time(Flags.FROM, from),
            to == null ? Long.MAX_VALUE : time(Flags.TO, to),
            poolBy,
            merges,
            Stream.of(from, to).anyMatch(time -> time != null && !Numbers.isNumber(time.strip())),
            null));
  }

  private IngestOptions forStage(AssembleOptions assembling) {
    return new IngestOptions(
        new ReadOptions(
            format,
            new TableOptions(columns, units, rowPerJob),
            sacctColumns,
            new StatedConventions(timezone, dateOrder, decimalMark),
            resource,
            poolBy,
            encoding,
            oneTrace),
        assembling,
        strict);
  }

  /**
   * A table of new jobs has the usual columns, and writes dates and numbers as the log does. A
   * defect in it is an error.
   */
  public IngestOptions forNewJobs() {
    return new ReadingOptions(
            null,
            DEFAULTS.columns,
            DEFAULTS.units,
            false,
            false,
            List.of(),
            null,
            resource,
            null,
            null,
            null,
            timezone,
            dateOrder,
            decimalMark,
            null,
            true)
        .withoutWindow(Map.of());
  }

  public IngestOptions withoutWindow(Map<String, String> merges) {
    return forStage(
        new AssembleOptions(attempts, Long.MIN_VALUE, Long.MAX_VALUE, poolBy, merges, false, null));
  }
}
