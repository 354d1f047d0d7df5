package dev.headroom.ingest.format.sacct;

import dev.headroom.ingest.record.LogReader;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.record.RecordSink;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.text.JsonRecords;
import java.io.IOException;
import java.util.regex.Pattern;

/** {@code sacct --json}, from Slurm 21.08 on. */
public final class SacctJsonFormat extends SlurmFormat {
  private static final Pattern JOBS = Pattern.compile("\"jobs\"\\s*:\\s*\\[");
  private static final Pattern SLURM =
      Pattern.compile("\"(tres|slurm)\"\\s*:", Pattern.CASE_INSENSITIVE);

  @Override
  public boolean recognises(Source source, ReadOptions options) {
    String text = source.head().text();
    return JsonRecords.isJson(source.head())
        && JOBS.matcher(text).find()
        && SLURM.matcher(text).find();
  }

  @Override
  public LogReader open(Source source, ReadOptions options, RecordSink sink) throws IOException {
    return new SacctJsonReader(JsonRecords.under("jobs", source), options, sink);
  }
}
