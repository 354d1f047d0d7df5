package dev.headroom.analysis.waits;

import static java.util.Objects.requireNonNull;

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
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks the pools of one Spark task, one after another. */
record WaitsTask(long maxWaitMillis, ZoneId zone, PartFolder folder) implements Serializable {

  /**
   * Its last part names the pools in which jobs waited while it was not known what was free on the
   * nodes.
   */
  record Result(
      Part jobWaits, List<WaitRow> waits, List<LongWaitRow> longWaits, List<PoolKey> missedNodes)
      implements Serializable {}

  /** The columns that the percentiles need. */
  record Waited(
      String trace,
      String pool,
      Band band,
      String account,
      String month,
      long fullMs,
      long overtakenMs,
      long behindMs,
      long heldMs,
      @Nullable Long fragmentedMs)
      implements OfPool {
    static final Table<Waited> TABLE = JobWaitRow.TABLE.select(Waited.class);
  }

  /** Takes blocks of jobs, by pool and in arrival order. */
  Result run(Iterator<Unpacker> blocks, WalkedPools pools) throws IOException {
    List<PoolWaits> walked = new ArrayList<>();
    List<PoolKey> missedNodes = new ArrayList<>();
    Consumer<WaitWalk> finish =
        walk -> {
          walk.finish();
          if (walk.missedNodes()) {
            missedNodes.add(walked.get(walked.size() - 1).key());
          }
        };
    Part written;
    try (RowWriter<JobWaitRow> out = folder.open(JobWaitRow.TABLE)) {
      WaitWalk walk = null;
      int number = WalkedPools.NOT_WALKED;
      while (blocks.hasNext()) {
        for (Unpacker block = blocks.next(); block.hasMore(); ) {
          QueuedJob job = QueuedJob.unpack(block);
          if (walk == null || job.pool() != number) {
            Optional.ofNullable(walk).ifPresent(finish);
            number = job.pool();
            PoolWaits waits = new PoolWaits(pools.get(number), maxWaitMillis, zone, out::write);
            walked.add(waits);
            walk = new WaitWalk(pools.get(number), waits::add);
          }
          walk.add(job);
        }
      }
      Optional.ofNullable(walk).ifPresent(finish);
      written = out.part();
    }
    findPercentiles(walked, written.file());
    return new Result(
        written,
        walked.stream().flatMap(pool -> pool.rows().stream()).toList(),
        walked.stream().flatMap(pool -> pool.longWaits().stream()).toList(),
        missedNodes);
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
                  job.band(),
                  job.account(),
                  job.month(),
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
