package dev.headroom.bridge.site;

import dev.headroom.analysis.evidence.DowntimeRow;
import dev.headroom.analysis.evidence.InferredOutageRow;
import dev.headroom.analysis.evidence.UncountedRow;
import dev.headroom.analysis.limits.InferredLimitRow;
import dev.headroom.analysis.waits.PassedLimitRow;
import dev.headroom.data.io.Location;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.Tables;
import dev.headroom.data.table.RowReader;
import dev.headroom.ingest.slurm.Hostlist;
import dev.headroom.ingest.tables.OtherRunRow;
import dev.headroom.ingest.tables.PartitionRow;
import dev.headroom.ingest.tables.TraceRow;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What one trace's log shows of its site, as the waits stage found it.
 *
 * @param withoutGpus the runs of jobs without GPUs on nodes that have some
 * @param lastMs the log's latest timestamp
 */
public record LogEvidence(
    List<InferredLimitRow> limits,
    List<InferredOutageRow> outages,
    List<PassedLimitRow> passed,
    List<DowntimeRow> downtime,
    Set<UncountedRow.Kind> uncounted,
    List<NodeLoad> withoutGpus,
    List<PartitionRow> partitions,
    boolean hasTimeLimits,
    long lastMs)
    implements Serializable {
  public static final LogEvidence NONE =
      new LogEvidence(
          List.of(), List.of(), List.of(), List.of(), Set.of(), List.of(), List.of(), false, 0);

  /** What one run took of one node. */
  public record NodeLoad(String node, long fromMs, long toMs, long cpus, long memoryMb)
      implements Serializable {}

  /** Takes the names of the nodes on which jobs without GPUs count. */
  static LogEvidence read(Cluster cluster, Tables tables, TraceRow trace, Set<String> nodes)
      throws IOException {
    String name = trace.trace();
    List<NodeLoad> loads =
        nodes.isEmpty() || tables.rowCount(OtherRunRow.TABLE) == 0
            ? List.of()
            : new ArrayList<>(
                cluster
                    .tasks(tables.parts(OtherRunRow.TABLE))
                    .flatMap(part -> loads(part, name, nodes).iterator())
                    .collect());
    return new LogEvidence(
        tables.read(InferredLimitRow.TABLE).stream()
            .filter(row -> row.trace().equals(name))
            .toList(),
        tables.read(InferredOutageRow.TABLE).stream()
            .filter(row -> row.trace().equals(name))
            .toList(),
        tables.read(PassedLimitRow.TABLE).stream().filter(row -> row.trace().equals(name)).toList(),
        tables.read(DowntimeRow.TABLE).stream().filter(row -> row.trace().equals(name)).toList(),
        tables.read(UncountedRow.TABLE).stream()
            .filter(row -> row.trace().equals(name))
            .map(UncountedRow::resource)
            .collect(Collectors.toSet()),
        loads,
        tables.read(PartitionRow.TABLE).stream().filter(row -> row.trace().equals(name)).toList(),
        Objects.requireNonNullElse(trace.jobsWithLimit(), 0L)
            > 2 * Objects.requireNonNullElse(trace.jobsFarOverLimit(), 0L),
        Objects.requireNonNullElse(trace.latestMs(), 0L));
  }

  private static List<NodeLoad> loads(Location part, String trace, Set<String> nodes)
      throws IOException {
    List<NodeLoad> loads = new ArrayList<>();
    RowReader.forEach(
        OtherRunRow.TABLE,
        part,
        run -> {
          if (run.milliGpus() == 0 && run.nodeList() != null && run.trace().equals(trace)) {
            Set<String> hosts = Hostlist.shares(run.nodeList(), 0).keySet();
            hosts.stream()
                .filter(nodes::contains)
                .forEach(
                    host ->
                        loads.add(
                            new NodeLoad(
                                host,
                                run.startMs(),
                                run.endMs(),
                                run.cpus() / hosts.size(),
                                run.memoryMb() / hosts.size())));
          }
        });
    return loads;
  }
}
