package dev.headroom.ingest.format.sacct;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.PoolBy;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.record.RecordSink;
import dev.headroom.ingest.record.RowsReader;
import dev.headroom.ingest.record.SchedulerRules;
import dev.headroom.ingest.slurm.Tres;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.tables.SkipReason;
import dev.headroom.ingest.text.AmbiguousValue;
import dev.headroom.ingest.text.BadValue;
import dev.headroom.ingest.text.Cells;
import dev.headroom.ingest.text.Conventions;
import dev.headroom.ingest.text.DayNumbers;
import dev.headroom.ingest.text.Header;
import dev.headroom.ingest.text.Spans;
import dev.headroom.ingest.text.Times;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads sacct's columns by name, in any order. */
final class SacctReader extends RowsReader {

  /** Columns that can be cut off without changing a figure. */
  private static final Set<String> MAY_BE_CUT =
      Set.of("state", "nodelist", "nnodes", "user", "account", "qos");

  /** What SLURM_TIME_FORMAT=relative prints, from a time today to one in another year. */
  private static final Pattern RELATIVE_TIME =
      Pattern.compile(
          "\\d\\d:\\d\\d:\\d\\d|(Ystday|Tomorr|[A-Z][a-z]{2}|\\d{1,2} [A-Z][a-z]{2})"
              + " \\d\\d:\\d\\d|\\d{1,2} [A-Z][a-z]{2} \\d{4}");

  private static final long MINUTE_SECONDS = 60;
  private static final int ISO_LENGTH = "2025-01-01T00:00:00".length();

  private final Header header;
  private final ReadOptions options;
  private final SacctColumns columns;
  private final int width;
  private final boolean commas;
  private final Conventions conventions;
  private final DayNumbers dayNumbers;
  private String cluster = "";

  SacctReader(
      Source source, Header header, SacctColumns columns, ReadOptions options, RecordSink sink) {
    super(
        source,
        mayBreakLines(header, columns)
            ? new MultilineRows(source, header.rows(source), columns)
            : header.rows(source),
        sink);
    this.header = header;
    this.options = options;
    this.columns = columns;
    width = columns.width();
    commas = header.dialect().separator().equals(",");
    sink.findings().addUnreadColumns(columns.unread());
    int[] times = Stream.of("submit", "start", "end").mapToInt(columns::of).toArray();
    conventions = new Conventions(source, header::rows, times, true, options.conventions());
    dayNumbers = new DayNumbers(conventions, times);
    requireColumns();
  }

  /**
   * Whether a record may go on over several lines, so that the export cannot be split between them.
   */
  static boolean mayBreakLines(Header header, SacctColumns columns) {
    return columns.freeText().length > 0
        && !header.dialect().quotes()
        && !(header.dialect() instanceof FixedWidth);
  }

  @Override
  protected void read(String[] line, LogRecord record) {
    cluster = "";
    if (line[0].equals(header.names().get(0))
        || line[0].matches("-{2,}")
        || (Cells.at(line, columns.of("start")).isEmpty() && Cells.isTotalLabel(line[0]))) {
      record.skip(SkipReason.HEADER);
      return;
    }
    String[] row = commas && line.length > width ? CommaLists.rejoin(line) : line;
    List<String[]> readings = row.length > width ? readings(row) : List.of();
    if (readings.size() > 1) {
      record.skip(
          SkipReason.MALFORMED,
          "a name holds the separator, and the cells can be read in more than one way");
    } else if (readings.size() == 1 || hasCells(row, width, record)) {
      String[] cells = readings.isEmpty() ? row : readings.get(0);
      dayNumbers.refuse(cells);
      cluster = cell(cells, "cluster");
      record.jobId = cell(cells, "jobid");
      job(cells).fill(record, options, sink.findings(cluster));
    }
  }

  @Override
  protected void emit(LogRecord record) {
    sink.add(cluster, record);
  }

  private void requireColumns() {
    List<String> needs = new ArrayList<>(List.of("Start", "End or Elapsed or ElapsedRaw"));
    needs.add(options.resource() == Resource.GPU ? "AllocTRES" : "AllocTRES or NCPUS");
    if (options.poolBy() != null
        && options.poolBy() != PoolBy.NONE
        && options.poolBy() != PoolBy.GPU_TYPE) {
      needs.add(Words.label(options.poolBy()));
    }
    needs.removeIf(
        need -> Arrays.stream(need.split(" or ")).map(Cells::key).anyMatch(columns::has));
    if (!needs.isEmpty()) {
      throw UserError.at(
          source.name(),
          Math.max(1, header.line()),
          "this sacct export lacks the columns: "
              + String.join("; ", needs)
              + ". "
              + SlurmFormat.EXPORT_ADVICE);
    }
  }

  /**
   * The sound ways to give a row's surplus cells back to one column that may hold the separator.
   */
  private List<String[]> readings(String[] row) {
    Map<List<String>, String[]> distinct = new LinkedHashMap<>();
    int most = row.length - width;
    // Under --parsable the last cell is empty; under --parsable2 it may be as well.
    for (int surplus = most;
        surplus >= (row[row.length - 1].isEmpty() ? most - 1 : most) && distinct.isEmpty();
        surplus--) {
      if (surplus == most && width < header.names().size()) {
        continue;
      }
      for (int column : commas ? columns.mayHoldCommas() : columns.freeText()) {
        String[] cells = Arrays.copyOf(row, width);
        cells[column] = String.join(",", Arrays.copyOfRange(row, column, column + 1 + surplus));
        System.arraycopy(row, column + 1 + surplus, cells, column + 1, width - column - 1);
        if (isSound(cells)) {
          distinct.putIfAbsent(
              Stream.of("jobid", "partition", "start", "end", "state", "alloctres")
                  .map(name -> cell(cells, name))
                  .toList(),
              cells);
        }
      }
    }
    return List.copyOf(distinct.values());
  }

  private boolean isSound(String[] cells) {
    try {
      SlurmJob job = job(cells);
      return job.state.matches("[A-Z_]*")
          && !cell(cells, "start").isEmpty()
          && !job.partition.matches(".*[=:].*");
    } catch (BadValue | AmbiguousValue e) {
      return false;
    }
  }

  private SlurmJob job(String[] row) {
    SlurmJob job = new SlurmJob();
    job.id = columns.has("jobid") ? cell(row, "jobid") : "row " + line() + " of " + source.name();
    if (columns.has("jobid") && (job.id.isEmpty() || !Character.isDigit(job.id.charAt(0)))) {
      throw new BadValue(job.id, "a job id");
    }
    job.madeUpId = !columns.has("jobid");
    job.step = job.madeUpId ? isStepWithoutId(row) : job.id.contains(".") && !job.id.endsWith("]");
    if (job.step) {
      return job;
    }
    job.partition = columns.has("partition") ? cell(row, "partition") : LogRecord.ONLY_POOL;
    job.account = cell(row, "account");
    job.qos = cell(row, "qos");
    job.user = cell(row, "user");
    job.nodes = cell(row, "nodelist");
    job.nodeCount = nodeCount(cell(row, "nnodes"));
    job.state = SchedulerRules.state(cell(row, "state"));
    job.submit = instant(row, "submit");
    job.eligible = instant(row, "eligible");
    job.held = columns.has("eligible") && job.eligible == LogRecord.NONE;
    job.start = instant(row, "start");
    job.end = instant(row, "end");
    job.elapsed = span(row, "elapsed", 1);
    job.suspended = span(row, "suspended", 1);
    job.limit = limit(row);
    job.allocated =
        Tres.parse(cell(row, "alloctres")).withGpusOf(Tres.parse(cell(row, "allocgres")));
    job.requested = Tres.parse(cell(row, "reqtres")).withGpusOf(Tres.parse(cell(row, "reqgres")));
    job.lacksTimeOfDay = job.start != LogRecord.NONE && Times.lacksTimeOfDay(cell(row, "start"));
    if (options.resource() == Resource.CPU && !cell(row, "ncpus").isEmpty()) {
      job.allocated = job.allocated.withCpus(Tres.count(cell(row, "ncpus")));
    }
    return job;
  }

  /** sacct leaves a step's partition and time limit blank. */
  private boolean isStepWithoutId(String[] row) {
    List<String> ofJobs =
        Stream.of("partition", "timelimit", "timelimitraw").filter(columns::has).toList();
    return ofJobs.isEmpty()
        ? cell(row, "jobname").matches("batch|extern")
        : ofJobs.stream().allMatch(name -> cell(row, name).isEmpty());
  }

  private long instant(String[] row, String name) {
    if (cell(row, name).length() < ISO_LENGTH && RELATIVE_TIME.matcher(cell(row, name)).matches()) {
      throw new AmbiguousValue(
          cell(row, name), "lacks its year or its time of day. " + SlurmFormat.TIME_FORMAT_ADVICE);
    }
    long time = time(cell(row, name), conventions.times());
    return time == 0 ? LogRecord.NONE : time;
  }

  /** From the Raw column, which counts units of so many seconds, or else from the spelled one. */
  private long span(String[] row, String name, long rawUnit) {
    boolean raw = columns.has(name + "raw");
    String cell = cell(row, raw ? name + "raw" : name);
    if (Spans.isNoLimit(cell)) {
      return LogRecord.NONE;
    }
    return cell.contains(":")
        ? Spans.clock(cell)
        : Spans.plausible(Spans.millis(cell, conventions.numbers()) * (raw ? rawUnit : 1), cell);
  }

  /** Slurm's database writes 2^32 - 1 minutes for no limit, which some exports keep. */
  private long limit(String[] row) {
    return cell(row, "timelimitraw").matches("\\d{8,}")
        ? LogRecord.NONE
        : span(row, "timelimit", MINUTE_SECONDS);
  }

  private String cell(String[] row, String name) {
    String cell = Cells.at(row, columns.of(name));
    boolean matters =
        !MAY_BE_CUT.contains(name)
            || (options.poolBy() != null && Words.label(options.poolBy()).equals(name));
    if (matters
        && cell.endsWith("+")
        && header.dialect() instanceof FixedWidth
        && !(name.equals("jobid") && cell.contains("."))) {
      throw UserError.at(
          source.name(),
          line(),
          "sacct cut " + Words.quote(cell) + " to fit its column. " + SlurmFormat.EXPORT_ADVICE);
    }
    return cell;
  }
}
