package dev.headroom.ingest.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.data.io.Sha256;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.format.Format;
import dev.headroom.ingest.record.Caveat;
import dev.headroom.ingest.record.LogFindings;
import dev.headroom.ingest.record.LogPeriod;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.RecordSink;
import dev.headroom.ingest.slurm.ArrayRange;
import dev.headroom.ingest.source.Limits;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.SkipReason;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Takes the records of one log: numbers them, holds them to the limits, and keeps its findings. */
final class SourceSink implements RecordSink {
  private static final int MOST_CLUSTERS = 1_000;

  private final Source source;
  private final Format format;
  private final int input;
  private final Consumer<LogRecord> out;
  private final Map<String, Origin> origins = new LinkedHashMap<>();
  private final Set<String> pools = new HashSet<>();
  private long lastLine;
  private int sequence;

  SourceSink(Source source, Format format, int input, Consumer<LogRecord> out) {
    this.source = source;
    this.format = format;
    this.input = input;
    this.out = out;
    origin("");
  }

  @Override
  public void add(String cluster, LogRecord record) {
    if (record.skipped == SkipReason.NEVER_STARTED && record.jobId.endsWith("]")) {
      addTasks(cluster, record);
    } else {
      addOne(cluster, record);
    }
  }

  /** A range of array tasks stands for each of them. */
  private void addTasks(String cluster, LogRecord record) {
    Optional<ArrayRange> range = ArrayRange.of(record.jobId);
    if (range.isEmpty()) {
      addOne(cluster, record);
      return;
    }
    if (range.get().isCutShort()) {
      findings(cluster).add(Caveat.RANGE_CUT_SHORT);
    }
    range.get().tasks().forEach(task -> addOne(cluster, record.copyAs(task)));
  }

  private void addOne(String cluster, LogRecord record) {
    if (record.milliGpus > Limits.GPUS_A_JOB * JobRow.MILLI) {
      throw UserError.at(
          source.name(),
          record.line,
          "the job holds more than the limit of "
              + Words.count(Limits.GPUS_A_JOB)
              + " GPUs. Mend the line, or name the right column with --column gpus=NAME.");
    }
    if (pools.add(record.pool) && pools.size() > Limits.POOLS_A_TRACE) {
      throw UserError.at(
          source.name(),
          record.line,
          "the log has more than the limit of "
              + Words.count(Limits.POOLS_A_TRACE)
              + " pools. Name the right column with --column pool=NAME.");
    }
    Origin origin = origin(cluster);
    record.origin = origin.id();
    sequence = record.line == lastLine ? sequence + 1 : 0;
    lastLine = record.line;
    record.sequence = sequence;
    LogPeriod.checkOwnTimes(record);
    origin.findings().count(record);
    out.accept(record);
  }

  @Override
  public LogFindings findings(String cluster) {
    return origin(cluster).findings();
  }

  Collection<Origin> origins() {
    return origins.values();
  }

  private Origin origin(String cluster) {
    Origin origin = origins.get(cluster);
    if (origin == null) {
      if (origins.size() > MOST_CLUSTERS) {
        throw UserError.at(
            source.name(),
            lastLine,
            "the log names more than the limit of "
                + Words.count(MOST_CLUSTERS)
                + " clusters. Check its Cluster column.");
      }
      origin =
          new Origin(
              id(cluster),
              source.name(),
              format,
              format.rules().trace(source),
              cluster,
              new LogFindings());
      origins.put(cluster, origin);
    }
    return origin;
  }

  /** Splits cannot agree on a count of clusters, so a cluster is told by a digest of its name. */
  private long id(String cluster) {
    long log = (long) source.place().index() << 24 | input;
    return cluster.isEmpty()
        ? log
        : log ^ HexFormat.fromHexDigitsToLong(Sha256.of(cluster.getBytes(UTF_8)), 0, 15);
  }
}
