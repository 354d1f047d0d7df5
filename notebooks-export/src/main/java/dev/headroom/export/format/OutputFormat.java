package dev.headroom.export.format;

import dev.headroom.bridge.replay.ScheduleRow;
import dev.headroom.bridge.replay.StretchRow;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.table.RowSink;
import dev.headroom.data.table.SortedMerge;
import dev.headroom.data.table.Table;
import dev.headroom.export.wording.Results;
import dev.headroom.ingest.tables.SkippedRow;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.Set;

/** The formats in which the tables that have a CSV file can be written too. */
public enum OutputFormat {
  /** Every stage writes this itself. */
  CSV,
  JSON,
  MARKDOWN,
  /** Only the verdicts, loads and waits. */
  OPENMETRICS;

  /** Writes each table of some stages that has a CSV file, with its rows in the same order. */
  public void writeAll(Tables tables, Results results, Set<String> files, Workspace work)
      throws IOException {
    if (this == OPENMETRICS) {
      try (OutputStream out = work.create(Metrics.FILE)) {
        Metrics.write(results, out);
      }
      return;
    }
    for (Table<?> table : AllTables.LIST) {
      if (this == CSV || !files.contains(table.csvPath())) {
        continue;
      }
      if (table.equals(SkippedRow.TABLE)) {
        merge(SkippedRow.TABLE, SkippedRow.ORDER, tables, work);
      } else if (table.equals(ScheduleRow.TABLE)) {
        merge(ScheduleRow.TABLE, ScheduleRow.ORDER, tables, work);
      } else if (table.equals(StretchRow.TABLE)) {
        merge(StretchRow.TABLE, StretchRow.ORDER, tables, work);
      } else {
        copy(table, tables, work);
      }
    }
  }

  /** For a table that tasks wrote, in parts. */
  private <R extends Record> void merge(
      Table<R> table, Comparator<R> order, Tables tables, Workspace work) throws IOException {
    try (RowSink<R> sink = open(table, work)) {
      SortedMerge.merge(table, tables.parts(table), order, sink);
    }
  }

  private <R extends Record> void copy(Table<R> table, Tables tables, Workspace work)
      throws IOException {
    try (RowSink<R> sink = open(table, work)) {
      for (R row : tables.read(table)) {
        sink.write(row);
      }
    }
  }

  private <R extends Record> RowSink<R> open(Table<R> table, Workspace work) throws IOException {
    return this == JSON
        ? new JsonWriter<>(table, work.create("json/" + table.name() + ".json"))
        : new MarkdownWriter<>(table, work.create("markdown/" + table.name() + ".md"));
  }
}
