package dev.headroom.analysis.waits;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.census.Quotas;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.NoteCode;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.QuotaRow;
import dev.headroom.ingest.tables.SpanRow;
import dev.headroom.ingest.tables.Timing;
import dev.headroom.ingest.tables.TraceRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.broadcast.Broadcast;

/** Gives the recorded waiting its causes, in every pool that has real start times. */
public final class WaitsStage {
  public static final String NAME = "waits";

  private WaitsStage() {}

  public static void run(
      Cluster cluster, Tables measured, WaitsInput input, WaitsOptions options, Workspace work)
      throws IOException {
    List<PoolRow> pools =
        measured.read(PoolRow.TABLE).stream()
            .filter(pool -> pool.jobs() >= options.minJobs() && pool.timing() == Timing.OBSERVED)
            .toList();
    Map<String, TraceRow> traces =
        measured.read(TraceRow.TABLE).stream()
            .collect(Collectors.toMap(TraceRow::trace, trace -> trace));
    WaitsTask task = new WaitsTask(options.maxWaitMillis(), input.zone(), work.partFolder());
    List<WaitsTask.Result> results;
    if (pools.isEmpty()) {
      results = List.of(task.run(Collections.emptyIterator(), new WalkedPools(List.of())));
    } else {
      Broadcast<WalkedPools> walked =
          cluster.context().broadcast(walked(pools, traces, measured.read(NodeRow.TABLE), input));
      results =
          ArrivalOrder.of(cluster, input.log(), walked, pools.stream().map(PoolRow::jobs).toList())
              .mapPartitions(blocks -> List.of(task.run(blocks, walked.value())).iterator())
              .collect();
    }
    work.adopt(JobWaitRow.TABLE, results.stream().map(WaitsTask.Result::jobWaits).toList());
    work.write(WaitRow.TABLE, results.stream().flatMap(result -> result.waits().stream()).toList());
    work.write(
        LongWaitRow.TABLE,
        results.stream().flatMap(result -> result.longWaits().stream()).toList());
    work.write(
        WaitCaveatRow.TABLE,
        caveats(
            pools,
            traces,
            measured.read(NoteRow.TABLE),
            input.cutToWindow(),
            results.stream().flatMap(result -> result.missedNodes().stream()).toList()));
  }

  private static WalkedPools walked(
      List<PoolRow> pools, Map<String, TraceRow> traces, List<NodeRow> nodes, WaitsInput input)
      throws IOException {
    Map<PoolKey, Quotas> quotas =
        Quotas.byPool(input.log().read(QuotaRow.TABLE), input.statedCapacities());
    // The last end stands in for the log's latest timestamp where that is not stored.
    Map<String, Long> lastEnds =
        input.log().read(SpanRow.TABLE).stream()
            .collect(Collectors.toMap(SpanRow::trace, SpanRow::lastEndMs, Math::max));
    Map<PoolKey, List<NodeRow>> nodesOfPools =
        nodes.stream().collect(Collectors.groupingBy(NodeRow::key));
    List<WalkedPool> walked = new ArrayList<>();
    for (PoolRow pool : pools) {
      TraceRow trace = requireNonNull(traces.get(pool.trace()));
      walked.add(
          new WalkedPool(
              pool.key(),
              pool.capacityMilliGpus(),
              quotas.getOrDefault(pool.key(), new Quotas(List.of())),
              Objects.requireNonNullElse(trace.latestMs(), lastEnds.get(pool.trace())),
              trace.shownMs(0),
              Objects.requireNonNullElse(trace.jobsWithAccount(), 0L) > 0,
              trace.latestMs() != null,
              input.fromMs(),
              input.toMs(),
              nodesOfPools.getOrDefault(pool.key(), List.of())));
    }
    return new WalkedPools(walked);
  }

  private static List<WaitCaveatRow> caveats(
      List<PoolRow> pools,
      Map<String, TraceRow> traces,
      List<NoteRow> notes,
      boolean cutToWindow,
      List<PoolKey> missedNodes) {
    Set<PoolKey> sharing = noted(notes, NoteCode.SHARED_NODES);
    Set<PoolKey> owners = noted(notes, NoteCode.POOLED_BY_OWNER);
    List<WaitCaveatRow> rows = new ArrayList<>();
    for (PoolRow pool : pools) {
      for (WaitCaveatRow.Kind kind : WaitCaveatRow.Kind.values()) {
        boolean holds =
            switch (kind) {
              case INFERRED_CAPACITY -> pool.capacitySource() == PoolRow.CapacitySource.PEAK;
              case SHARED_NODES -> sharing.contains(pool.key());
              case POOLED_BY_OWNER -> owners.contains(pool.key());
              case FIRST_ATTEMPTS -> requireNonNull(traces.get(pool.trace())).leftOutGpuHours() > 0;
              case CUT_BY_WINDOW -> cutToWindow;
              case UNKNOWN_PLACES -> missedNodes.contains(pool.key());
            };
        if (holds) {
          rows.add(new WaitCaveatRow(pool.trace(), pool.pool(), kind));
        }
      }
    }
    return rows;
  }

  private static Set<PoolKey> noted(List<NoteRow> notes, NoteCode code) {
    return notes.stream()
        .filter(note -> note.code() == code)
        .map(note -> new PoolKey(requireNonNull(note.trace()), requireNonNull(note.pool())))
        .collect(Collectors.toSet());
  }
}
