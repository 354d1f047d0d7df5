package dev.headroom.ingest.format.swf;

import dev.headroom.ingest.record.Caveat;
import dev.headroom.ingest.record.LogPeriod;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.Quota;
import dev.headroom.ingest.record.RecordSink;
import dev.headroom.ingest.record.RowsReader;
import dev.headroom.ingest.source.Lines;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.SkipReason;
import dev.headroom.ingest.tables.Timing;
import dev.headroom.ingest.text.Numbers;
import dev.headroom.ingest.text.Rows;
import dev.headroom.ingest.text.Spans;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the job lines, and the size of the machine from the comments above them. */
final class SwfReader extends RowsReader {
  private static final int SUBMIT = 1;
  private static final int WAIT = 2;
  private static final int RUN_TIME = 3;
  private static final int ALLOCATED = 4;
  private static final int REQUESTED = 7;
  private static final int TIME_LIMIT = 8;
  private static final int STATUS = 10;
  private static final int USER = 11;
  private static final int PARTITION = 15;

  private static final String CANCELLED = "5";
  private static final Set<String> BURST_STATUSES = Set.of("2", "3", "4");
  private static final String UNKNOWN = "-1";
  private static final Pattern CLOCK_START =
      Pattern.compile("(?m)^[ \\t]*;[ \\t]*UnixStartTime:[ \\t]*(\\d{1,10})\\b");

  SwfReader(Source source, RecordSink sink) {
    super(source, new Fields(source.lines()), sink);
    size("MaxProcs").or(() -> size("MaxNodes")).ifPresent(this::addQuotas);
    Matcher start = CLOCK_START.matcher(source.head().text());
    if (start.find() && 1_000 * Long.parseLong(start.group(1)) >= LogPeriod.FIRST_DATE_MILLIS) {
      sink.findings().setClockStart(1_000 * Long.parseLong(start.group(1)));
    }
  }

  @Override
  protected void read(String[] row, LogRecord record) {
    record.jobId = row[0];
    if (!hasCells(row, SwfFormat.FIELDS, record)) {
      return;
    }
    record.status = row[STATUS];
    record.kind = BURST_STATUSES.contains(record.status) ? SwfFormat.BURST : 0;
    record.user = row[USER].equals(UNKNOWN) ? "" : row[USER];
    record.pool = row[PARTITION].equals(UNKNOWN) ? LogRecord.ONLY_POOL : row[PARTITION];
    long allocated = known(row[ALLOCATED]);
    record.milliGpus = allocated > 0 ? allocated : known(row[REQUESTED]);
    record.timeLimit = span(row[TIME_LIMIT]) > 0 ? span(row[TIME_LIMIT]) : LogRecord.NONE;
    record.submit = span(row[SUBMIT]);

    long runTime = span(row[RUN_TIME]);
    if (record.status.equals(CANCELLED)
        && (runTime == LogRecord.NONE || (runTime == 0 && allocated <= 0))) {
      record.skip(SkipReason.NEVER_STARTED);
      if (record.submit != LogRecord.NONE && span(row[WAIT]) != LogRecord.NONE) {
        record.cancelled = record.submit + span(row[WAIT]);
      }
    } else if (record.milliGpus == LogRecord.NONE) {
      record.skip(SkipReason.INCOMPLETE, "the number of processors is unknown");
    } else if (runTime != LogRecord.NONE
        && (record.submit != LogRecord.NONE || record.kind == SwfFormat.BURST)) {
      long wait = span(row[WAIT]);
      sink.findings().add(wait == LogRecord.NONE ? Timing.REQUESTED : Timing.OBSERVED);
      if (wait == LogRecord.NONE) {
        sink.findings().add(Caveat.NO_WAIT);
      }
      record.start = Math.max(0, record.submit) + Math.max(0, wait);
      record.end = record.start + runTime;
    }
  }

  private static long known(String cell) {
    long value = Numbers.PLAIN.thousandths(cell);
    return value < 0 ? LogRecord.NONE : value;
  }

  private static long span(String cell) {
    long value = known(cell);
    return value == LogRecord.NONE ? value : Spans.plausible(value, cell);
  }

  /** A header such as {@code ; MaxProcs: 128 (96 32)}. */
  private Optional<Matcher> size(String label) {
    Matcher size =
        Pattern.compile(
                "(?m)^\\s*;\\s*"
                    + label
                    + ":[ \\t]*(\\d{1,9})[ \\t]*(?:\\(((?:[ ,]*\\d{1,9}\\b){1,100}) *\\))?")
            .matcher(source.head().text());
    return size.find() ? Optional.of(size) : Optional.empty();
  }

  private void addQuotas(Matcher size) {
    sink.findings().add(Quota.constant("", "", Long.parseLong(size.group(1)) * JobRow.MILLI));
    if (size.group(2) != null) {
      String[] partitions = size.group(2).replace(',', ' ').strip().split(" +");
      for (int index = 0; index < partitions.length; index++) {
        sink.findings()
            .add(
                Quota.constant(
                    String.valueOf(index + 1),
                    "",
                    Long.parseLong(partitions[index]) * JobRow.MILLI));
      }
    }
  }

  private record Fields(Lines lines) implements Rows {
    private static final Pattern SPACES = Pattern.compile("\\s+");

    @Override
    public String @Nullable [] next() throws IOException {
      String line = lines.next();
      while (line != null && SwfFormat.isComment(line)) {
        line = lines.next();
      }
      return line == null ? null : SPACES.split(line.strip());
    }

    @Override
    public long line() {
      return lines.number();
    }

    @Override
    public boolean mayBeCut() {
      return !lines.terminated();
    }
  }
}
