package dev.headroom.ingest.format.table;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.record.ColumnSizes;
import dev.headroom.ingest.record.LogFindings;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A table with a row for each run of a job, and columns that are found by name. */
public final class TableFormat implements LogFormat {
  /** Helios calls the log of each cluster this, in a folder named for the cluster. */
  private static final String HELIOS_LOG = "cluster_log";

  /** A table's columns and the way to its rows. */
  record Shape(Layout layout, Optional<Header> header, Source.Scan<Rows> rows) {
    long headerLine() {
      return header.map(Header::line).orElse(0L);
    }

    boolean pointIsUsual() {
      return header.map(found -> found.dialect().isPointUsual()).orElse(true);
    }
  }

  @Override
  public boolean recognises(Source source, ReadOptions options) {
    return shape(source, options, name -> {})
        .filter(shape -> shape.layout().isUsable())
        .isPresent();
  }

  @Override
  public LogReader open(Source source, ReadOptions options, RecordSink sink) throws IOException {
    Shape shape =
        shape(source, options, name -> sink.findings().addUnreadColumns(List.of(name)))
            .orElseThrow(
                () ->
                    UserError.at(
                        source.name(),
                        1,
                        "this is no format that Headroom knows: a Philly log, PAI's tables, a sacct"
                            + " export, Slurm's jobcomp log, a PBS log, an SWF log, or a table of"
                            + " jobs with a header. For a sacct export without a header, name its"
                            + " columns with --columns."));
    shape.layout().requireUsable(source.name(), Math.max(1, shape.headerLine()));
    return new TableReader(source, shape, options, sink);
  }

  @Override
  public boolean splitsByLine(Head head, ReadOptions options) {
    return LogFormat.super.splitsByLine(head, options) || JsonRecords.isJsonLines(head);
  }

  @Override
  public Optional<Header> delimitedHeader(Source source, ReadOptions options) {
    return shape(source, options, name -> {}).flatMap(Shape::header);
  }

  @Override
  public TraceName trace(Source source) {
    Optional<String> folder = Dataset.of(source).map(Dataset::folder);
    if (folder.isPresent()) {
      return new TraceName(folder.get() + "/", Source.stemOf(folder.get()), folder.get());
    }
    TraceName own = TraceName.own(source);
    return own.name().equals(HELIOS_LOG)
        ? new TraceName(own.group(), Source.stemOf(source.folder()), own.folder())
        : own;
  }

  @Override
  public List<List<LogRecord>> jobs(List<LogRecord> sameId, LogFindings trace) {
    return TableJobs.of(sameId, trace.timing());
  }

  @Override
  public void checkComplete(String fileName, LogFindings trace) {
    for (ColumnSizes column : trace.columnSizes()) {
      column
          .refusal()
          .ifPresent(
              refusal -> {
                throw new UserError(fileName + ": " + refusal);
              });
    }
  }

  @Override
  public String adviceWithoutGpus() {
    return "If another column holds the GPUs, name it with --column gpus=NAME.";
  }

  /** The shape that comes nearest to a table of jobs, usable or not. */
  private static Optional<Shape> shape(
      Source source, ReadOptions options, Consumer<String> lateKeys) {
    Map<String, String> folders = Dataset.of(source).map(Dataset::columns).orElse(Map.of());
    if (source.head().isParquet()) {
      Layout layout = new Layout(ParquetRows.names(source), folders, options.table());
      return Optional.of(
          new Shape(layout, Optional.empty(), again -> new ParquetRows(again, layout)));
    }
    if (JsonRecords.isJson(source.head())) {
      Layout layout = new Layout(JsonRows.names(source), folders, options.table());
      return Optional.of(
          new Shape(layout, Optional.empty(), again -> new JsonRows(again, layout, lateKeys)));
    }
    List<Shape> shapes =
        Header.candidates(source.head(), Dialect.candidates())
            .filter(header -> header.names().size() > 1)
            .map(
                header ->
                    new Shape(
                        new Layout(header.names(), folders, options.table()),
                        Optional.of(header),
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
