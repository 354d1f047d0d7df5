package dev.headroom.ingest.format.sacct;

import dev.headroom.ingest.record.LogReader;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.record.RecordSink;
import dev.headroom.ingest.source.Source;
import java.util.regex.Pattern;

/** The log of Slurm's jobcomp/filetxt, in which a site without slurmdbd has a line for each run. */
public final class JobcompFormat extends SlurmFormat {
  private static final Pattern RECORD =
      Pattern.compile(
          "(?m)^\\h*JobId=\\d+ UserId=.* StartTime=\\S+ EndTime=\\S+ NodeList=.* ProcCnt=");

  @Override
  public boolean recognises(Source source, ReadOptions options) {
    return source.head().lines().stream().limit(10).anyMatch(RECORD.asPredicate());
  }

  @Override
  public LogReader open(Source source, ReadOptions options, RecordSink sink) {
    return new JobcompReader(source, options, sink);
  }
}
