package dev.headroom.ingest.format.table;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.record.Facts;
import dev.headroom.ingest.record.LogFormat;
import dev.headroom.ingest.record.LogReader;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.record.RecordSink;
import dev.headroom.ingest.record.TraceName;
import dev.headroom.ingest.source.Head;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.text.Dialect;
import dev.headroom.ingest.text.Header;
import dev.headroom.ingest.text.JsonRecords;
import dev.headroom.ingest.text.Rows;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A table with a row for each run of a job, and columns that are found by name. */
public final class TableFormat implements LogFormat {
  /** Helios calls the log of each cluster this, in a folder named for the cluster. */
  private static final String HELIOS_LOG = "cluster_log";

  /** A table's columns and the way to its rows. */
  record Shape(Layout layout, long headerLine, boolean pointIsUsual, Source.Scan<Rows> rows) {}

  @Override
  public boolean recognises(Source source, ReadOptions options) {
    return shape(source, options).filter(shape -> shape.layout().isUsable()).isPresent();
  }

  @Override
  public LogReader open(Source source, ReadOptions options, RecordSink sink) throws IOException {
    Shape shape =
        shape(source, options)
            .orElseThrow(
                () ->
                    UserError.at(
                        source.name(),
                        1,
                        "this is no format that Headroom knows: a Philly log, PAI's tables, a sacct"
                            + " export, an SWF log, or a table of jobs with a header. For a sacct"
                            + " export without a header, name its columns with --columns."));
    shape.layout().requireUsable(source.name(), Math.max(1, shape.headerLine()));
    return new TableReader(source, shape, options.spelling(), sink);
  }

  @Override
  public boolean splitsByLine(Head head) {
    return LogFormat.super.splitsByLine(head) || JsonRecords.isJsonLines(head);
  }

  @Override
  public TraceName trace(Source source) {
    if (isPartOfDataset(source)) {
      return new TraceName(source.folder(), source.folderName(), source.folder());
    }
    TraceName own = TraceName.own(source);
    return own.name().equals(HELIOS_LOG)
        ? new TraceName(own.group(), source.folderName(), own.folder())
        : own;
  }

  /** An id may be unique only within its pool, so each pool's rows are a job of their own. */
  @Override
  public List<List<LogRecord>> jobs(List<LogRecord> sameId, Facts trace) {
    return sameId.size() == 1
        ? List.of(sameId)
        : List.copyOf(
            sameId.stream()
                .collect(
                    Collectors.groupingBy(row -> row.pool, LinkedHashMap::new, Collectors.toList()))
                .values());
  }

  @Override
  public String adviceWithoutGpus() {
    return "If another column holds the GPUs, name it with --column gpus=NAME.";
  }

  /** Whether the file is one of the parts in which Spark and others write a table. */
  static boolean isPartOfDataset(Source source) {
    return source.stem().matches("part[-.]\\d+.*");
  }

  /** The shape that comes nearest to a table of jobs, usable or not. */
  private static Optional<Shape> shape(Source source, ReadOptions options) {
    if (source.head().isParquet()) {
      Layout layout = new Layout(ParquetRows.names(source), options.columns());
      return Optional.of(new Shape(layout, 0, true, again -> new ParquetRows(again, layout)));
    }
    if (JsonRecords.isJson(source.head())) {
      Layout layout = new Layout(JsonRows.names(source), options.columns());
      return Optional.of(new Shape(layout, 0, true, again -> new JsonRows(again, layout)));
    }
    List<Shape> shapes =
        Header.candidates(source.head(), Dialect.candidates())
            .filter(header -> header.names().size() > 1)
            .map(
                header ->
                    new Shape(
                        new Layout(header.names(), options.columns()),
                        header.line(),
                        header.dialect().separator() != ';',
                        header::rows))
            .toList();
    return shapes.stream()
        .filter(shape -> shape.layout().isUsable())
        .findFirst()
        .or(
            () ->
                shapes.stream()
                    .filter(shape -> shape.layout().fieldsFound() > 0)
                    .max(Comparator.comparingLong(shape -> shape.layout().fieldsFound())))
        .or(
            () ->
                shapes.stream()
                    .filter(
                        shape ->
                            shape.headerLine() == 1
                                && shape.layout().names().stream()
                                    .allMatch(name -> name.matches("\\p{L}[\\p{L}\\p{N} _().-]*")))
                    .findFirst());
  }
}
