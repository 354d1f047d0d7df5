package dev.headroom.ingest.format.kueue;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.kueue.KubeObjects;
import dev.headroom.ingest.record.LogFindings;
import dev.headroom.ingest.record.LogFormat;
import dev.headroom.ingest.record.LogReader;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.PoolBy;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.record.RecordSink;
import dev.headroom.ingest.record.TraceName;
import dev.headroom.ingest.source.Head;
import dev.headroom.ingest.source.Source;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/**
 * What {@code kubectl get workloads} prints. All such files of a run are one trace, and a pool is a
 * ClusterQueue.
 */
public final class KueueFormat implements LogFormat {

  @Override
  public boolean recognises(Source source, ReadOptions options) {
    return KubeObjects.kindsIn(source.head()).contains("Workload");
  }

  @Override
  public LogReader open(Source source, ReadOptions options, RecordSink sink) throws IOException {
    if (!recognises(source, options)) {
      throw UserError.at(
          source.name(),
          1,
          "this holds no Workloads. Give what 'kubectl get workloads -A -o json' prints.");
    }
    return new WorkloadReader(source, options.poolBy() == PoolBy.ACCOUNT, sink);
  }

  @Override
  public boolean splitsByLine(Head head, ReadOptions options) {
    return false;
  }

  @Override
  public TraceName trace(Source source) {
    return TraceName.shared("kueue");
  }

  @Override
  public List<List<LogRecord>> jobs(List<LogRecord> sameId, LogFindings trace) {
    return WorkloadHistory.jobs(sameId, trace.kueue());
  }

  @Override
  public Set<PoolBy> poolChoices() {
    return Set.of(PoolBy.PARTITION, PoolBy.ACCOUNT);
  }

  @Override
  public String adviceWithoutGpus() {
    return "No Workload asks for a resource such as nvidia.com/gpu.";
  }
}
