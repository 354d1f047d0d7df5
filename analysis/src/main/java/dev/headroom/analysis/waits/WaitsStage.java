package dev.headroom.analysis.waits;

import dev.headroom.analysis.causes.IdleRow;
import dev.headroom.analysis.causes.IdleTimelineRow;
import dev.headroom.analysis.census.Quotas;
import dev.headroom.analysis.evidence.DowntimeRow;
import dev.headroom.analysis.evidence.Evidence;
import dev.headroom.analysis.evidence.InferredOutageRow;
import dev.headroom.analysis.evidence.UncountedRow;
import dev.headroom.analysis.limits.InferredLimitRow;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.queue.LinkedPools;
import dev.headroom.analysis.queue.WalkedPool;
import dev.headroom.analysis.quota.BorrowingRow;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.spark.Unpacker;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.table.Table;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.NoteCode;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.OfPool;
import dev.headroom.ingest.tables.PartitionRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.QuotaRow;
import dev.headroom.ingest.tables.SpanRow;
import dev.headroom.ingest.tables.Timing;
import dev.headroom.ingest.tables.TraceRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;

/**
 * Gives the recorded waiting its causes, in every pool that has real start times. The jobs are
 * sorted once and read twice: for the evidence about the site, and then for the causes.
 */
public final class WaitsStage {
  public static final String NAME = "waits";

  public static final Table<NoteRow> NOTES =
      Table.of(
          "wait_notes",
          NoteRow.class,
          "Warnings about the causes of waiting, such as limits that the log shows passed.");

  /** Timestamps of whole seconds can show a quota passed for a moment. */
  private static final double LONGEST_OVER_QUOTA_SECONDS = 60;

  private WaitsStage() {}

  public static void run(
      Cluster cluster, Tables measured, WaitsInput input, WaitsOptions options, Workspace work)
      throws IOException {
    List<NoteRow> notes = new ArrayList<>();
    WalkedPools pools = link(measured, input, options, notes);
    WaitsTask task = new WaitsTask(options.maxWaitMillis(), work.partFolder());
    Map<Integer, Evidence> evidence = new TreeMap<>();
    List<WaitsTask.Result> results;
    if (pools.groups().isEmpty()) {
      results = List.of(task.run(Collections.emptyIterator(), pools, evidence));
    } else {
      Broadcast<WalkedPools> walked = cluster.context().broadcast(pools);
      JavaRDD<Unpacker> jobs = ArrivalOrder.of(cluster, input.log(), walked);
      jobs.mapPartitions(blocks -> List.of(evidence(blocks, walked.value())).iterator())
          .collect()
          .forEach(evidence::putAll);
      Broadcast<Map<Integer, Evidence>> shown = cluster.context().broadcast(evidence);
      results =
          jobs.mapPartitions(
                  blocks -> List.of(task.run(blocks, walked.value(), shown.value())).iterator())
              .collect();
    }
    List<WaitsTask.OfOnePool> found =
        results.stream().flatMap(result -> result.pools().stream()).toList();
    work.adopt(JobWaitRow.TABLE, results.stream().map(WaitsTask.Result::jobWaits).toList());
    work.write(WaitRow.TABLE, all(found, WaitsTask.OfOnePool::waits));
    work.write(WaitCauseRow.TABLE, all(found, WaitsTask.OfOnePool::causes));
    work.write(LongWaitRow.TABLE, all(found, WaitsTask.OfOnePool::longWaits));
    work.write(IdleRow.TABLE, all(found, WaitsTask.OfOnePool::idle));
    work.write(IdleTimelineRow.TABLE, all(found, WaitsTask.OfOnePool::timeline));
    work.write(InferredLimitRow.TABLE, all(evidence.values(), Evidence::limits));
    work.write(InferredOutageRow.TABLE, all(evidence.values(), Evidence::outages));
    work.write(DowntimeRow.TABLE, all(evidence.values(), Evidence::downtime));
    work.write(UncountedRow.TABLE, all(evidence.values(), Evidence::uncounted));
    List<PassedLimitRow> passed = new ArrayList<>();
    evidence.forEach(
        (group, shown) -> passed.addAll(passedLimits(pools.groups().get(group), shown, notes)));
    work.write(PassedLimitRow.TABLE, passed);
    List<BorrowingRow> borrowing = all(results, WaitsTask.Result::borrowing);
    work.write(BorrowingRow.TABLE, borrowing);
    borrowing.stream()
        .filter(row -> row.overQuotaS() > LONGEST_OVER_QUOTA_SECONDS)
        .forEach(
            row ->
                notes.add(
                    new NoteRow(
                        row.trace(),
                        row.pool(),
                        "For "
                            + Words.duration(row.overQuotaS())
                            + " it held more of the flavor "
                            + Words.quote(row.flavor())
                            + " than today's quotas allow, so those were others then. Its causes of"
                            + " waiting and the replay go by today's; --from leaves an earlier time"
                            + " out.",
                        NoteCode.SITE_NOT_AS_STATED)));
    work.write(NOTES, notes);
    work.write(SiteFileRow.TABLE, SiteFileRow.of(input.site().site()));
    work.write(
        WaitCaveatRow.TABLE,
        WaitCaveats.of(
            measured,
            input,
            pools,
            found.stream()
                .filter(WaitsTask.OfOnePool::missedPlaces)
                .map(WaitsTask.OfOnePool::key)
                .toList()));
  }

  private static Map<Integer, Evidence> evidence(Iterator<Unpacker> blocks, WalkedPools pools) {
    return new GroupedJobs(blocks)
        .map((group, jobs) -> Evidence.of(pools.groups().get(group), jobs));
  }

  private static WalkedPools link(
      Tables measured, WaitsInput input, WaitsOptions options, List<NoteRow> notes)
      throws IOException {
    Map<PoolKey, Quotas> quotas =
        Quotas.byPool(input.log().read(QuotaRow.TABLE), input.site().capacities());
    Map<PoolKey, List<NodeRow>> nodes =
        measured.read(NodeRow.TABLE).stream().collect(Collectors.groupingBy(NodeRow::key));
    List<PoolRow> pools = measured.read(PoolRow.TABLE);
    List<SpanRow> spans = measured.read(SpanRow.TABLE);
    List<PartitionRow> partitions = measured.read(PartitionRow.TABLE);
    List<LinkedPools> groups = new ArrayList<>();
    Map<String, TraceRow> traces = new HashMap<>();
    for (TraceRow trace : measured.read(TraceRow.TABLE)) {
      traces.put(trace.trace(), trace);
      if (trace.timing() == Timing.OBSERVED && !of(trace, pools).isEmpty()) {
        PoolLinker linker = new PoolLinker(input, trace, of(trace, spans), of(trace, partitions));
        List<LinkedPools> own = linker.link(of(trace, pools), quotas, nodes, options.minJobs());
        groups.addAll(own);
        linker.remarks().forEach(remark -> own.forEach(group -> note(group, remark, notes)));
      }
    }
    return new WalkedPools(groups, traces);
  }

  private static List<PassedLimitRow> passedLimits(
      LinkedPools linked, Evidence evidence, List<NoteRow> notes) {
    List<PassedLimitRow> rows = new ArrayList<>();
    List<String> named = new ArrayList<>();
    evidence
        .passed()
        .forEach(
            (subject, periods) -> {
              periods
                  .all()
                  .forEach(
                      (from, to) ->
                          rows.add(
                              new PassedLimitRow(
                                  linked.pools().get(0).key().trace(), subject, from, to)));
              named.add(
                  subject
                      + " (last on "
                      + linked.clock().day(Collections.max(periods.all().values()))
                      + ")");
            });
    if (!named.isEmpty()) {
      note(
          linked,
          "Slurm lists only today's limits, and the log shows these passed: "
              + Words.some(named, 3)
              + ". No waiting is put down to a limit while it was passed, or in the week before; "
              + PassedLimitRow.TABLE.csvPath()
              + " has the periods.",
          notes);
    }
    return rows;
  }

  private static void note(LinkedPools linked, String text, List<NoteRow> notes) {
    linked.pools().stream()
        .filter(WalkedPool::reported)
        .forEach(
            pool ->
                notes.add(
                    new NoteRow(
                        pool.key().trace(), pool.key().pool(), text, NoteCode.SITE_NOT_AS_STATED)));
  }

  private static <R extends OfPool> List<R> of(TraceRow trace, List<R> rows) {
    return rows.stream().filter(row -> row.trace().equals(trace.trace())).toList();
  }

  private static <S, R> List<R> all(Collection<S> sources, Function<S, List<R>> rows) {
    return sources.stream().flatMap(source -> rows.apply(source).stream()).toList();
  }
}
