package dev.headroom.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.data.io.FileScanner;
import dev.headroom.data.io.Location;
import dev.headroom.data.io.Resources;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.assemble.AssembleOptions;
import dev.headroom.ingest.assemble.AssembledRows;
import dev.headroom.ingest.assemble.Assembler;
import dev.headroom.ingest.assemble.PoolLayout;
import dev.headroom.ingest.assemble.RunWarnings;
import dev.headroom.ingest.assemble.TraceSummary;
import dev.headroom.ingest.assemble.Warnings;
import dev.headroom.ingest.read.Piece;
import dev.headroom.ingest.read.PieceReader;
import dev.headroom.ingest.read.PieceReport;
import dev.headroom.ingest.read.ReadRounds;
import dev.headroom.ingest.read.Traces;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.PoolBy;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.record.TableOptions;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.source.InputFile;
import dev.headroom.ingest.source.Inputs;
import dev.headroom.ingest.tables.Attempts;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.OtherRunRow;
import dev.headroom.ingest.tables.PartitionRow;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.tables.SkippedRow;
import dev.headroom.ingest.tables.TraceRow;
import dev.headroom.ingest.text.DateOrder;
import dev.headroom.ingest.text.NumberUnit;
import dev.headroom.ingest.text.StatedConventions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What ingest makes of some files, by the same pieces as the stage and without Spark. */
record Ingested(
    List<JobRow> jobs,
    List<SkippedRow> skipped,
    List<TraceSummary> traces,
    List<String> passedOver,
    List<String> runWarnings,
    List<PartitionRow> partitions,
    List<OtherRunRow> otherRuns) {
  static String sample(String name) {
    return Resources.text(Ingested.class, "/samples/" + name);
  }

  static Path save(Path folder, String name, String text) throws IOException {
    return save(folder, name, text.getBytes(UTF_8));
  }

  static Path save(Path folder, String name, byte[] bytes) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.write(folder.resolve(name), bytes);
  }

  static Options with() {
    return new Options();
  }

  static Ingested of(Path... files) throws IOException {
    return with().read(files);
  }

  private record Here(ReadOptions options, List<LogRecord> records, List<Piece> searches)
      implements ReadRounds.Runner {
    @Override
    public List<PieceReport> read(List<Piece> pieces) throws IOException {
      records.clear();
      List<PieceReport> reports = new ArrayList<>();
      for (Piece piece : pieces) {
        try (PieceReader reader = new PieceReader(piece, options, records::add)) {
          while (reader.advance()) {
            assertThat(records.size()).isLessThan(1_000_000);
          }
          reports.add(reader.report());
        }
      }
      return reports;
    }

    @Override
    public List<Map<String, String>> settle(List<Piece> pieces) throws IOException {
      searches.addAll(pieces);
      List<Map<String, String>> answers = new ArrayList<>();
      for (Piece piece : pieces) {
        answers.add(PieceReader.settle(piece, options));
      }
      return answers;
    }
  }

  /** The options of a command line, each as by default unless it is set. */
  static final class Options {
    Map<String, String> columns = Map.of();
    List<String> sacctColumns = List.of();
    ZoneId zone = ZoneOffset.UTC;
    DateOrder dateOrder;
    Resource resource = Resource.GPU;
    PoolBy poolBy;
    Attempts attempts;
    long from = Long.MIN_VALUE;
    long to = Long.MAX_VALUE;
    Map<String, String> merges = Map.of();
    Map<String, NumberUnit> units = Map.of();
    boolean rowPerJob;
    String encoding;
    boolean oneTrace;
    boolean windowIsDated;

    /** The pieces that were let search their whole file. */
    final List<Piece> searches = new ArrayList<>();

    /** How many tasks the files were cut into. */
    int pieces;

    boolean strict;
    Site site = Site.UNKNOWN;
    long splitBytes = Long.MAX_VALUE;

    Options set(Consumer<Options> change) {
      change.accept(this);
      return this;
    }

    Ingested read(Path... files) throws IOException {
      ReadOptions reading =
          new ReadOptions(
              null,
              new TableOptions(columns, units, rowPerJob),
              sacctColumns,
              new StatedConventions(zone, dateOrder, null),
              resource,
              poolBy,
              encoding,
              oneTrace);
      AssembleOptions given =
          new AssembleOptions(attempts, from, to, poolBy, merges, windowIsDated, null);
      Inputs inputs = new Inputs();
      for (Path file : files) {
        inputs.add(file.getFileName().toString(), Location.of(file));
      }
      List<Piece> pieces = new ArrayList<>();
      List<InputFile> surveyed = inputs.survey(FileScanner.HERE, splitBytes);
      for (int index = 0; index < surveyed.size(); index++) {
        InputFile file = surveyed.get(index);
        pieces.addAll(Piece.of(index, file, file.location(), reading));
      }
      this.pieces = pieces.size();
      Here here = new Here(reading, new ArrayList<>(), searches);
      Traces traces = ReadRounds.read(pieces, reading, here);
      traces.belongTo(site.rules().queues());
      List<PartitionRow> layout = PoolLayout.of(traces, site, given);
      AssembleOptions assembling = given.at(layout, null);
      Ingested result =
          new Ingested(
              new ArrayList<>(),
              new ArrayList<>(),
              new ArrayList<>(),
              traces.passedOver(),
              new ArrayList<>(),
              layout,
              new ArrayList<>());
      Assembler assembler =
          new Assembler(
              traces,
              assembling,
              new AssembledRows(
                  result.jobs::add, allocation -> {}, result.otherRuns::add, result.skipped::add));
      assembler.assemble(here.records());
      traces
          .all()
          .forEach(
              trace ->
                  result.traces.add(
                      new TraceSummary(
                          trace, assembler.tallies().get(trace.name()), reading, assembling)));
      TraceSummary.check(result.traces, traces, strict);
      result.runWarnings.addAll(RunWarnings.of(traces, result.traces, merges));
      result.skipped.sort(SkippedRow.ORDER);
      return result;
    }
  }

  /** Each job that ran: its id, pool, size and seconds of running. */
  List<String> ran() {
    return jobs.stream()
        .filter(job -> job.outcome() == JobRow.Outcome.RAN)
        .map(
            job ->
                job.jobId()
                    + " "
                    + job.pool()
                    + " "
                    + Words.amount(job.milliGpus() / 1000.0)
                    + " "
                    + job.runMs() / 1000)
        .toList();
  }

  /** Each skipped record: its line and reason. */
  List<String> skips() {
    return skipped.stream().map(row -> row.line() + " " + Words.label(row.reason())).toList();
  }

  /** The jobs, without the name of their trace, which comes from the file's. */
  List<String> contents() {
    return jobs.stream()
        .map(job -> job.toString().replace("trace=" + job.trace(), ""))
        .sorted()
        .toList();
  }

  JobRow job(String id) {
    return jobs.stream().filter(job -> job.jobId().equals(id)).findFirst().orElseThrow();
  }

  TraceRow trace() {
    return traces.get(0).row(false);
  }

  List<String> warnings() {
    return traces.stream()
        .flatMap(summary -> Warnings.of(summary, partitions).stream())
        .map(note -> note.pool() + ": " + note.note())
        .toList();
  }

  List<String> quotas() {
    return traces.stream()
        .flatMap(summary -> summary.quotas().stream())
        .map(quota -> quota.key() + " " + quota.milliGpus() / 1000)
        .toList();
  }
}
