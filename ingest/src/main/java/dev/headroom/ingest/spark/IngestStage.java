package dev.headroom.ingest.spark;

import dev.headroom.data.io.Location;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.spark.Unpacker;
import dev.headroom.data.store.PartFolder;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.table.Part;
import dev.headroom.data.table.RowWriter;
import dev.headroom.ingest.assemble.AssembleOptions;
import dev.headroom.ingest.assemble.AssembledRows;
import dev.headroom.ingest.assemble.Assembler;
import dev.headroom.ingest.assemble.PoolLayout;
import dev.headroom.ingest.assemble.RunWarnings;
import dev.headroom.ingest.assemble.TraceSummary;
import dev.headroom.ingest.assemble.TraceTally;
import dev.headroom.ingest.assemble.Warnings;
import dev.headroom.ingest.read.Piece;
import dev.headroom.ingest.read.ReadRounds;
import dev.headroom.ingest.read.Trace;
import dev.headroom.ingest.read.Traces;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.sample.SampleLog;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.source.InputFile;
import dev.headroom.ingest.tables.AllocationRow;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NeverStartedRow;
import dev.headroom.ingest.tables.NoteCode;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.OtherRunRow;
import dev.headroom.ingest.tables.PartitionRow;
import dev.headroom.ingest.tables.PreemptionRow;
import dev.headroom.ingest.tables.QuotaRow;
import dev.headroom.ingest.tables.SkipCountRow;
import dev.headroom.ingest.tables.SkippedRow;
import dev.headroom.ingest.tables.SpanRow;
import dev.headroom.ingest.tables.TraceRow;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.spark.broadcast.Broadcast;

/**
 * Logs to jobs, allocations and skipped records, in one read of the input.
 *
 * <p>The driver learns the traces and the period of each from the reading tasks before any record
 * is assembled.
 */
public final class IngestStage {
  public static final String NAME = "ingest";

  private record Written(
      Part jobs, Part allocations, Part otherRuns, Part skipped, Map<String, TraceTally> tallies)
      implements Serializable {}

  private IngestStage() {}

  /** Reads the files, or the built-in sample if there are none. */
  public static void run(
      Cluster cluster, List<InputFile> files, IngestOptions options, Site site, Workspace work)
      throws IOException {
    List<InputFile> inputs = files.isEmpty() ? SampleLog.writeTo(work.scratch(), site) : files;
    ReadOptions reading = options.reading();
    int partitions =
        cluster.partitionsFor(inputs.stream().mapToLong(InputFile::estimatedRecords).sum());
    ShuffledReading shuffled = new ShuffledReading(cluster, reading, partitions);
    Traces traces = ReadRounds.read(pieces(cluster, inputs, reading, work), reading, shuffled);
    traces.belongTo(site.rules().queues());
    List<PartitionRow> layout = PoolLayout.of(traces, site, options.assembling());
    AssembleOptions assembling = options.assembling().at(layout, site.rules().window());
    Broadcast<Traces> shared = cluster.context().broadcast(traces);
    PartFolder folder = work.partFolder();
    List<Written> written =
        shuffled
            .records()
            .coalesce(Math.min(partitions, cluster.partitionsFor(traces.records())))
            .mapPartitions(
                blocks -> List.of(assemble(blocks, shared.value(), assembling, folder)).iterator())
            .collect();

    List<TraceSummary> summaries = new ArrayList<>();
    for (Trace trace : traces.all()) {
      TraceTally tally =
          written.stream()
              .map(part -> part.tallies().get(trace.name()))
              .reduce(new TraceTally(), TraceTally::merge);
      summaries.add(new TraceSummary(trace, tally, reading, assembling));
    }
    TraceSummary.check(summaries, traces, options.strict());
    store(work, written, summaries, files.isEmpty());
    work.write(PartitionRow.TABLE, layout);
    List<NoteRow> notes = new ArrayList<>(all(summaries, summary -> Warnings.of(summary, layout)));
    RunWarnings.of(traces, summaries, options.assembling().merges())
        .forEach(text -> notes.add(new NoteRow(null, null, text, NoteCode.INPUTS)));
    work.write(NoteRow.TABLE, notes);
    work.adoptFile(
        SkippedRow.TABLE.csvPath(),
        cluster.inOneTask(
            work.parts(SkippedRow.TABLE),
            parts -> folder.mergeToCsv(SkippedRow.TABLE, parts, SkippedRow.ORDER)));
  }

  private static List<Piece> pieces(
      Cluster cluster, List<InputFile> inputs, ReadOptions reading, Workspace work)
      throws IOException {
    List<Piece> pieces = new ArrayList<>();
    for (int index = 0; index < inputs.size(); index++) {
      InputFile file = inputs.get(index);
      Location reachable = file.location();
      if (!cluster.executorsSee(List.of(reachable))) {
        // The copy keeps the whole path, since files in one folder belong together.
        reachable = work.scratch().resolve(file.location().uri().getPath());
        try (InputStream in = file.location().open();
            OutputStream out = reachable.create()) {
          in.transferTo(out);
        }
      }
      pieces.addAll(Piece.of(index, file, reachable, reading));
    }
    return pieces;
  }

  private static Written assemble(
      Iterator<Unpacker> blocks, Traces traces, AssembleOptions options, PartFolder folder)
      throws IOException {
    SortedMap<Integer, List<Unpacker>> lanes = new TreeMap<>();
    blocks.forEachRemaining(
        block -> lanes.computeIfAbsent(block.lane(), lane -> new ArrayList<>()).add(block));
    try (RowWriter<JobRow> jobs = folder.open(JobRow.TABLE);
        RowWriter<AllocationRow> allocations = folder.open(AllocationRow.TABLE);
        RowWriter<OtherRunRow> otherRuns = folder.open(OtherRunRow.TABLE);
        RowWriter<SkippedRow> skipped = folder.open(SkippedRow.TABLE)) {
      List<SkippedRow> skips = new ArrayList<>();
      Assembler assembler =
          new Assembler(
              traces,
              options,
              new AssembledRows(jobs::write, allocations::write, otherRuns::write, skips::add));
      for (List<Unpacker> lane : lanes.values()) {
        List<LogRecord> records = new ArrayList<>();
        for (Unpacker block : lane) {
          while (block.hasMore()) {
            records.add(LogRecord.unpack(block));
          }
        }
        assembler.assemble(records);
      }
      skips.sort(SkippedRow.ORDER);
      skips.forEach(skipped::write);
      return new Written(
          jobs.part(), allocations.part(), otherRuns.part(), skipped.part(), assembler.tallies());
    }
  }

  private static void store(
      Workspace work, List<Written> written, List<TraceSummary> summaries, boolean synthetic)
      throws IOException {
    work.adopt(JobRow.TABLE, written.stream().map(Written::jobs).toList());
    work.adopt(AllocationRow.TABLE, written.stream().map(Written::allocations).toList());
    work.adopt(OtherRunRow.TABLE, written.stream().map(Written::otherRuns).toList());
    work.adopt(SkippedRow.TABLE, written.stream().map(Written::skipped).toList());

    work.write(TraceRow.TABLE, summaries.stream().map(summary -> summary.row(synthetic)).toList());
    work.write(SkipCountRow.TABLE, all(summaries, TraceSummary::skipCounts));
    work.write(SpanRow.TABLE, all(summaries, TraceSummary::spans));
    work.write(NeverStartedRow.TABLE, all(summaries, TraceSummary::neverStarted));
    work.write(QuotaRow.TABLE, all(summaries, TraceSummary::quotas));

    work.write(PreemptionRow.TABLE, all(summaries, TraceSummary::preemptions));
  }

  private static <T> List<T> all(
      List<TraceSummary> summaries, Function<TraceSummary, List<T>> rows) {
    return summaries.stream().flatMap(summary -> rows.apply(summary).stream()).toList();
  }
}
