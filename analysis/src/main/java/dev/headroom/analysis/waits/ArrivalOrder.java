package dev.headroom.analysis.waits;

import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.WalkedPool;
import dev.headroom.analysis.walk.Ranges;
import dev.headroom.data.io.Location;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.spark.Exchange;
import dev.headroom.data.spark.GroupPartitioner;
import dev.headroom.data.spark.Packer;
import dev.headroom.data.spark.Unpacker;
import dev.headroom.data.store.Tables;
import dev.headroom.data.table.RowReader;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.AllocationRow;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.OfPool;
import dev.headroom.ingest.tables.OtherRunRow;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * Brings the jobs of linked pools to one task in arrival order, without any task holding them all.
 * Ranges of submit time are sorted in memory, side by side, and packed into blocks. Spark's sort,
 * which spills, then lines up the blocks.
 */
final class ArrivalOrder {
  private static final int JOBS_A_BLOCK = 1_024;
  private static final long SAMPLES_A_RANGE = 100;

  /** Consecutive jobs of one group of linked pools. */
  @SuppressWarnings("ArrayRecordComponent") // Blocks are ordered by their numbers alone.
  private record Block(int group, int range, int number, byte[] jobs)
      implements GroupPartitioner.Grouped, Comparable<Block>, Serializable {
    private static final Comparator<Block> ORDER =
        Comparator.comparingInt(Block::group)
            .thenComparingInt(Block::range)
            .thenComparingInt(Block::number);

    @Override
    public int compareTo(Block other) {
      return ORDER.compare(this, other);
    }
  }

  /** The columns from which the ranges are cut. */
  record Sampled(String trace, String pool, @Nullable Long submitMs, @Nullable Long startMs)
      implements OfPool {
    static final Table<Sampled> TABLE = JobRow.TABLE.select(Sampled.class);
  }

  private ArrivalOrder() {}

  /** Each partition holds whole groups of linked pools, in the order of their numbers. */
  static JavaRDD<Unpacker> of(Cluster cluster, Tables log, Broadcast<WalkedPools> pools)
      throws IOException {
    List<Location> jobs = log.parts(JobRow.TABLE);
    List<Location> allocations = log.parts(AllocationRow.TABLE);
    List<Location> otherRuns =
        log.rowCount(OtherRunRow.TABLE) == 0 ? List.of() : log.parts(OtherRunRow.TABLE);
    Ranges ranges =
        ranges(cluster, jobs, log.rowCount(JobRow.TABLE), log.rowCount(OtherRunRow.TABLE), pools);
    List<Long> sizes =
        pools.value().groups().stream()
            .map(group -> group.pools().stream().mapToLong(WalkedPool::jobs).sum())
            .toList();
    // A file of jobs goes with that of their allocations, and a file of other runs alone.
    List<List<Location>> files =
        Stream.concat(
                IntStream.range(0, jobs.size())
                    .mapToObj(part -> List.of(jobs.get(part), allocations.get(part))),
                otherRuns.stream().map(List::of))
            .toList();
    return Exchange.shuffle(
            cluster.tasks(files),
            ranges.count(),
            own ->
                own.size() == 1
                    ? JobSender.ofOtherRuns(own.get(0), pools.value(), ranges)
                    : new JobSender(own.get(0), own.get(1), pools.value(), ranges))
        .mapPartitionsWithIndex(ArrivalOrder::sort, false)
        .keyBy(block -> block)
        .mapValues(block -> (Boolean) null)
        .repartitionAndSortWithinPartitions(new GroupPartitioner(cluster.deal(sizes)))
        .keys()
        .map(block -> new Unpacker(block.jobs()));
  }

  private static Ranges ranges(
      Cluster cluster,
      List<Location> jobs,
      long rows,
      long otherRuns,
      Broadcast<WalkedPools> pools) {
    int count = cluster.partitionsFor(rows + otherRuns);
    long every = rows / (SAMPLES_A_RANGE * count) + 1;
    return new Ranges(
        count == 1
            ? List.of()
            : cluster
                .tasks(jobs)
                .flatMap(part -> sample(part, every, pools.value()).iterator())
                .collect(),
        count);
  }

  private static List<Ranges.Point> sample(Location part, long every, WalkedPools pools)
      throws IOException {
    List<Ranges.Point> points = new ArrayList<>();
    try (RowReader<Sampled> reader = new RowReader<>(Sampled.TABLE, part)) {
      long seen = 0;
      for (Sampled job = reader.next(); job != null; job = reader.next()) {
        Long arrival = job.submitMs() == null ? job.startMs() : job.submitMs();
        WalkedPools.Place place = seen++ % every == 0 ? pools.placeOf(job) : null;
        if (place != null && arrival != null) {
          points.add(new Ranges.Point(place.group(), arrival));
        }
      }
    }
    return points;
  }

  private static Iterator<Block> sort(int range, Iterator<Unpacker> received) {
    List<QueuedJob> jobs = new ArrayList<>();
    received.forEachRemaining(
        packed -> {
          while (packed.hasMore()) {
            jobs.add(QueuedJob.unpack(packed));
          }
        });
    jobs.sort(QueuedJob.ORDER);
    List<Block> blocks = new ArrayList<>();
    Packer packer = new Packer();
    for (int next = 1; next <= jobs.size(); next++) {
      QueuedJob job = jobs.get(next - 1);
      job.pack(packer);
      if (next == jobs.size()
          || next % JOBS_A_BLOCK == 0
          || jobs.get(next).group() != job.group()) {
        blocks.add(new Block(job.group(), range, blocks.size(), packer.drain()));
      }
    }
    return blocks.iterator();
  }
}
