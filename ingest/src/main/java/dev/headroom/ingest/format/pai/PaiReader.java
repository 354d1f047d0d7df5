package dev.headroom.ingest.format.pai;

import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.Quota;
import dev.headroom.ingest.record.RecordSink;
import dev.headroom.ingest.record.RowsReader;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.text.BadValue;
import dev.headroom.ingest.text.Numbers;
import dev.headroom.ingest.text.Spans;

/** Reads one of the tables. Times are seconds on a shifted clock, where 0 means missing. */
final class PaiReader extends RowsReader {
  /** Thousandths of a percent in a thousandth of a GPU. */
  private static final double PERCENT = 100;

  private final PaiTable table;
  private final int columns;

  PaiReader(Source source, PaiTable.Found found, RecordSink sink) {
    super(source, found.header().rows(source), sink);
    table = found.table();
    columns = table.names().size();
  }

  @Override
  protected void read(String[] row, LogRecord record) {
    record.kind = table.kind;
    record.jobId = row[0];
    if (!hasCells(row, columns, record)) {
      return;
    }
    switch (table) {
      case JOBS -> {
        record.describesOnly = true;
        record.user = row[2];
        readRun(row, 3, record);
        // The table's start_time is the submission.
        record.submit = record.start;
      }
      case TASKS -> readTask(row, record);
      case INSTANCES -> {
        record.part = row[1];
        record.detail = row[3].isEmpty() ? row[2] : row[3];
        readRun(row, 5, record);
      }
      case MACHINES ->
          sink.findings().add(Quota.constant(row[1], row[0], amount(row[4], Numbers.PLAIN)));
      case GROUP_TAGS -> throw new IllegalStateException("The group tags are not read");
    }
  }

  @Override
  protected void emit(LogRecord record) {
    if (table == PaiTable.MACHINES) {
      countQuotaRow(record);
    } else {
      sink.add(record);
    }
  }

  private static void readTask(String[] row, LogRecord record) {
    record.part = row[1];
    record.detail = "task " + row[1];
    record.setPool(row[9]);
    record.gpuType = row[9];
    record.instances = amount(row[2], Numbers.PLAIN) / JobRow.MILLI;
    // plan_gpu is percent of a GPU, for each instance.
    long each = Math.round((double) gpus(row[8], Numbers.PLAIN) / PERCENT);
    if (each > 0 && record.instances == 0) {
      throw new BadValue(row[2], "a number of instances");
    }
    record.milliGpus = (long) ((double) each * (double) record.instances);
    readRun(row, 3, record);
  }

  private static void readRun(String[] row, int statusColumn, LogRecord record) {
    record.status = row[statusColumn];
    record.start = seconds(row[statusColumn + 1]);
    record.end = seconds(row[statusColumn + 2]);
    // A failed task that was left open would inflate every later peak.
    record.running = record.end == LogRecord.NONE && record.status.equals("Running");
  }

  private static long seconds(String cell) {
    long millis = amount(cell, Numbers.PLAIN);
    return millis == 0 ? LogRecord.NONE : Spans.plausible(millis, cell);
  }
}
