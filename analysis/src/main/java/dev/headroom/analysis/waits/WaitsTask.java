package dev.headroom.analysis.waits;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.causes.GpuHours;
import dev.headroom.analysis.causes.IdleRow;
import dev.headroom.analysis.causes.IdleTimelineRow;
import dev.headroom.analysis.causes.WaitWalk;
import dev.headroom.analysis.evidence.Evidence;
import dev.headroom.analysis.queue.LinkedPools;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.WalkedPool;
import dev.headroom.analysis.quota.BorrowingRow;
import dev.headroom.data.io.Location;
import dev.headroom.data.spark.Unpacker;
import dev.headroom.data.store.PartFolder;
import dev.headroom.data.table.Part;
import dev.headroom.data.table.RowReader;
import dev.headroom.data.table.RowWriter;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import dev.headroom.ingest.tables.PoolKey;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks the linked pools of one Spark task, one group after another. */
record WaitsTask(long maxWaitMillis, PartFolder folder) implements Serializable {
  /**
   * The rows of one pool, and whether its jobs waited while it was not known what was free on its
   * nodes.
   */
  record OfOnePool(
      PoolKey key,
      List<WaitRow> waits,
      List<WaitCauseRow> causes,
      List<LongWaitRow> longWaits,
      List<IdleRow> idle,
      List<IdleTimelineRow> timeline,
      boolean missedPlaces)
      implements Serializable {}

  record Result(Part jobWaits, List<OfOnePool> pools, List<BorrowingRow> borrowing)
      implements Serializable {}

  /** The columns that the percentiles need. */
  record Waited(
      String trace,
      String pool,
      Band band,
      String account,
      String month,
      @Nullable String user,
      @Nullable String qos,
      @Nullable String partition,
      long fullMs,
      long overtakenMs,
      long behindMs,
      long heldMs,
      @Nullable Long fragmentedMs)
      implements OfPool {
    static final Table<Waited> TABLE = JobWaitRow.TABLE.select(Waited.class);
  }

  /** A pool that has been walked, and whose percentiles may need more passes. */
  private record Open(
      PoolWaits waits, List<IdleRow> idle, List<IdleTimelineRow> timeline, boolean missedPlaces) {}

  /** Takes blocks of jobs, by group and in arrival order. */
  Result run(Iterator<Unpacker> blocks, WalkedPools pools, Map<Integer, Evidence> evidence)
      throws IOException {
    List<Open> walked;
    List<BorrowingRow> borrowing = new ArrayList<>();
    Part written;
    try (RowWriter<JobWaitRow> out = folder.open(JobWaitRow.TABLE)) {
      walked =
          new GroupedJobs(blocks)
                  .map(
                      (group, jobs) ->
                          walk(
                              pools,
                              pools.groups().get(group),
                              requireNonNull(evidence.get(group)),
                              jobs,
                              out::write,
                              borrowing))
                  .values()
                  .stream()
                  .flatMap(List::stream)
                  .toList();
      written = out.part();
    }
    findPercentiles(walked.stream().map(Open::waits).toList(), written.file());
    return new Result(
        written,
        walked.stream()
            .map(
                pool ->
                    new OfOnePool(
                        pool.waits.key(),
                        pool.waits.rows(),
                        pool.waits.causes(),
                        pool.waits.longWaits(),
                        pool.idle,
                        pool.timeline,
                        pool.missedPlaces))
            .toList(),
        borrowing);
  }

  private List<Open> walk(
      WalkedPools all,
      LinkedPools linked,
      Evidence evidence,
      Iterator<QueuedJob> jobs,
      Consumer<JobWaitRow> out,
      List<BorrowingRow> borrowing) {
    boolean hasAccounts =
        Objects.requireNonNullElse(
                all.trace(linked.pools().get(0).key().trace()).jobsWithAccount(), 0L)
            > 0;
    List<PoolWaits> waits =
        linked.pools().stream()
            .map(pool -> new PoolWaits(pool, linked.clock(), hasAccounts, maxWaitMillis, out))
            .toList();
    List<WaitWalk.Walked> walked =
        WaitWalk.run(
            linked,
            evidence,
            jobs,
            wait -> {
              if (wait.job().pool() != QueuedJob.NO_POOL) {
                waits.get(wait.job().pool()).add(wait);
              }
            });
    borrowing.addAll(walked.get(0).borrowing());
    List<Open> open = new ArrayList<>();
    for (int index = 0; index < waits.size(); index++) {
      WalkedPool pool = linked.pools().get(index);
      GpuHours hours = walked.get(index).hours();
      // Without a list of its nodes, it is not known how many GPUs a preemptible pool has.
      boolean hasGpus = !pool.preemptible() || linked.nodes().areListed();
      if (pool.reported()) {
        open.add(
            new Open(
                waits.get(index),
                hasGpus ? hours.rows() : List.of(),
                hasGpus ? hours.timeline() : List.of(),
                walked.get(index).missedPlaces()));
      }
    }
    return open;
  }

  private static void findPercentiles(List<PoolWaits> walked, Location jobWaits)
      throws IOException {
    Map<PoolKey, PoolWaits> open = new HashMap<>();
    walked.forEach(pool -> open.put(pool.key(), pool));
    open.values().removeIf(pool -> !pool.endPass());
    while (!open.isEmpty()) {
      RowReader.forEach(
          Waited.TABLE,
          jobWaits,
          job -> {
            PoolWaits pool = open.get(job.key());
            if (pool != null) {
              pool.addAgain(
                  new PoolWaits.Labels(
                      job.band(),
                      job.account(),
                      job.month(),
                      job.user(),
                      job.qos(),
                      job.partition()),
                  job.fullMs()
                      + job.overtakenMs()
                      + job.behindMs()
                      + job.heldMs()
                      + requireNonNull(job.fragmentedMs()));
            }
          });
      open.values().removeIf(pool -> !pool.endPass());
    }
  }
}
