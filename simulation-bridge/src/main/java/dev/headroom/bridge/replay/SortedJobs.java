package dev.headroom.bridge.replay;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.JobWaitRow;
import dev.headroom.data.io.Location;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.spark.GroupPartitioner;
import dev.headroom.data.store.PartFolder;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.table.Part;
import dev.headroom.data.table.RowReader;
import dev.headroom.data.table.RowWriter;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PoolKey;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/**
 * Groups of jobs, each in a scratch file in arrival order. Spark's sort, which spills to disk,
 * makes them once, and any number of tasks then read them.
 */
public final class SortedJobs implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The groups that some task of this executor holds, so that its other tasks share them. */
  private static final Map<Location, WeakReference<PoolJobs>> LOADED = new ConcurrentHashMap<>();

  /** The group of a job that is not needed. */
  public static final int NO_GROUP = -1;

  private static final Table<ReplayJob> SCRATCH =
      Table.of("sorted_jobs", ReplayJob.class, "One group's jobs in arrival order.");

  /** Gives the number of the group that a job belongs to. */
  @FunctionalInterface
  public interface Grouping extends Serializable {
    int groupOf(PoolKey pool, ReplayJob job);
  }

  /** One file of a jobs table, and how its jobs are grouped. */
  public record Source(Location part, Grouping grouping) implements Serializable {}

  /** By the number of the group; a group without jobs has none. */
  private final Map<Integer, Part> files;

  private final HeldJobs held;

  private SortedJobs(Map<Integer, Part> files, HeldJobs held) {
    this.files = files;
    this.held = held;
  }

  /** Sorts the jobs that ran, given about how many each group has. */
  public static SortedJobs of(
      Cluster cluster,
      List<Source> sources,
      List<Long> groupSizes,
      PoolHardware hardware,
      Workspace work) {
    PartFolder scratch = work.aside().partFolder();
    Map<Integer, Part> files = new HashMap<>();
    cluster
        .tasks(sources)
        .flatMap(source -> jobsOf(source, hardware))
        .keyBy(job -> job)
        .mapValues(job -> (Boolean) null)
        .repartitionAndSortWithinPartitions(new GroupPartitioner(cluster.deal(groupSizes)))
        .keys()
        .mapPartitions(sorted -> List.of(write(sorted, scratch)).iterator())
        .collect()
        .forEach(files::putAll);
    return new SortedJobs(files, HeldJobs.NONE);
  }

  /**
   * Sorts the jobs of some pools, with the holds that the waits stage found. A pool's group is its
   * index.
   */
  public static SortedJobs withHolds(
      Cluster cluster, Tables measured, List<PoolRow> pools, Workspace work) throws IOException {
    Map<PoolKey, Integer> numbers = new HashMap<>();
    pools.forEach(pool -> numbers.put(pool.key(), numbers.size()));
    Grouping byPool = (pool, job) -> numbers.getOrDefault(pool, NO_GROUP);
    SortedJobs sorted =
        of(
            cluster,
            measured.parts(JobRow.TABLE).stream().map(part -> new Source(part, byPool)).toList(),
            pools.stream().map(PoolRow::jobs).toList(),
            PoolHardware.read(measured),
            work);
    return new SortedJobs(
        sorted.files,
        HeldJobs.of(cluster, measured.parts(JobWaitRow.TABLE), numbers, work.aside().partFolder()));
  }

  public PoolJobs read(int group) {
    Part file = files.get(group);
    if (file == null) {
      return new PoolJobs(0);
    }
    LOADED.values().removeIf(loaded -> loaded.get() == null);
    AtomicReference<PoolJobs> jobs = new AtomicReference<>();
    LOADED.compute(
        file.file(),
        (key, loaded) -> {
          jobs.set(
              Objects.requireNonNullElseGet(
                  loaded == null ? null : loaded.get(), () -> load(group, file)));
          return new WeakReference<>(jobs.get());
        });
    return requireNonNull(jobs.get());
  }

  private PoolJobs load(int group, Part file) {
    PoolJobs jobs = new PoolJobs(Math.toIntExact(file.rows()));
    try {
      RowReader.forEach(SCRATCH, file.file(), jobs::append);
      held.addTo(group, jobs);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return jobs;
  }

  private static Iterator<GroupedJob> jobsOf(Source source, PoolHardware hardware)
      throws IOException {
    RowReader<JobRow> reader = new RowReader<>(JobRow.TABLE, source.part());
    Stream<JobRow> rows = reader.stream();
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> rows.close());
    return rows.filter(row -> row.outcome() == JobRow.Outcome.RAN)
        .map(
            row -> {
              ReplayJob job = ReplayJob.of(row, hardware.recordedSpeed(row));
              return new GroupedJob(source.grouping().groupOf(row.key(), job), job);
            })
        .filter(job -> job.group() != NO_GROUP)
        .iterator();
  }

  private static Map<Integer, Part> write(Iterator<GroupedJob> sorted, PartFolder scratch)
      throws IOException {
    Map<Integer, Part> files = new HashMap<>();
    GroupedJob next = sorted.hasNext() ? sorted.next() : null;
    while (next != null) {
      int group = next.group();
      try (RowWriter<ReplayJob> file = scratch.open(SCRATCH)) {
        for (;
            next != null && next.group() == group;
            next = sorted.hasNext() ? sorted.next() : null) {
          file.write(next.job());
        }
        files.put(group, file.part());
      }
    }
    return files;
  }
}
