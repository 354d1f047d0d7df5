package dev.headroom.bridge.replay;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.data.io.Location;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.spark.GroupPartitioner;
import dev.headroom.data.store.PartFolder;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.table.Part;
import dev.headroom.data.table.RowReader;
import dev.headroom.data.table.RowWriter;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.TraceRow;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Groups of jobs, each in a scratch file in arrival order. Spark's sort, which spills to disk,
 * makes them once, and any number of tasks then read them.
 */
public final class SortedJobs implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The groups that some task of this executor holds, so that its other tasks share them. */
  private static final Map<Location, WeakReference<JobTable>> LOADED = new ConcurrentHashMap<>();

  /** The group of a job that is not needed. */
  public static final int NO_GROUP = -1;

  /** Gives the number of the group that a job belongs to. */
  @FunctionalInterface
  public interface Grouping extends Serializable {
    int groupOf(PoolKey pool, ReplayJob job);
  }

  /** One file of a jobs table, and how its jobs are grouped. */
  public record Source(Location part, Grouping grouping) implements Serializable {}

  /** By the number of the group; a group without jobs has none. */
  private final Map<Integer, Part> files;

  private SortedJobs(Map<Integer, Part> files) {
    this.files = files;
  }

  /** Sorts the jobs that ran, given about how many each group has. */
  public static SortedJobs of(
      Cluster cluster,
      List<Source> sources,
      List<Long> groupSizes,
      PoolHardware hardware,
      Workspace work) {
    return of(cluster, sources, groupSizes, hardware, Map.of(), work);
  }

  /** Takes the latest timestamp of each trace whose pending jobs are wanted too. */
  private static SortedJobs of(
      Cluster cluster,
      List<Source> sources,
      List<Long> groupSizes,
      PoolHardware hardware,
      Map<String, Long> ends,
      Workspace work) {
    PartFolder scratch = work.aside().partFolder();
    Map<Integer, Part> files = new HashMap<>();
    cluster
        .tasks(sources)
        .flatMap(source -> jobsOf(source, hardware, ends))
        .keyBy(job -> job)
        .mapValues(job -> (Boolean) null)
        .repartitionAndSortWithinPartitions(new GroupPartitioner(cluster.deal(groupSizes)))
        .keys()
        .mapPartitions(sorted -> List.of(write(sorted, scratch)).iterator())
        .collect()
        .forEach(files::putAll);
    return new SortedJobs(files);
  }

  /** Sorts the jobs that ran in some pools. A pool's group is its index. */
  static SortedJobs ofPools(Cluster cluster, Tables measured, List<PoolRow> pools, Workspace work)
      throws IOException {
    return ofPools(cluster, measured, pools, Map.of(), work);
  }

  /** The same with the jobs that were still pending when their log ended. */
  public static SortedJobs withPending(
      Cluster cluster, Tables measured, List<PoolRow> pools, Workspace work) throws IOException {
    Map<String, Long> ends = new HashMap<>();
    for (TraceRow trace : measured.read(TraceRow.TABLE)) {
      if (trace.latestMs() != null) {
        ends.put(trace.trace(), trace.latestMs());
      }
    }
    return ofPools(cluster, measured, pools, ends, work);
  }

  private static SortedJobs ofPools(
      Cluster cluster, Tables measured, List<PoolRow> pools, Map<String, Long> ends, Workspace work)
      throws IOException {
    Map<PoolKey, Integer> numbers = new HashMap<>();
    pools.forEach(pool -> numbers.put(pool.key(), numbers.size()));
    Grouping byPool = (pool, job) -> numbers.getOrDefault(pool, NO_GROUP);
    return of(
        cluster,
        measured.parts(JobRow.TABLE).stream().map(part -> new Source(part, byPool)).toList(),
        pools.stream().map(PoolRow::jobs).toList(),
        PoolHardware.read(measured),
        ends,
        work);
  }

  public JobTable read(int group) {
    Part file = files.get(group);
    if (file == null) {
      return new JobTable(0);
    }
    LOADED.values().removeIf(loaded -> loaded.get() == null);
    AtomicReference<JobTable> jobs = new AtomicReference<>();
    LOADED.compute(
        file.file(),
        (key, loaded) -> {
          jobs.set(
              Objects.requireNonNullElseGet(
                  loaded == null ? null : loaded.get(), () -> load(file)));
          return new WeakReference<>(jobs.get());
        });
    return requireNonNull(jobs.get());
  }

  private static JobTable load(Part file) {
    JobTable jobs = new JobTable(Math.toIntExact(file.rows()));
    try {
      RowReader.forEach(SortedJobRow.TABLE, file.file(), row -> jobs.append(row.job()));

    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return jobs;
  }

  private static Iterator<GroupedJob> jobsOf(
      Source source, PoolHardware hardware, Map<String, Long> ends) throws IOException {
    RowReader<JobRow> reader = new RowReader<>(JobRow.TABLE, source.part());
    Stream<JobRow> rows = reader.stream();
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> rows.close());
    return rows.<GroupedJob>mapMulti(
            (row, jobs) ->
                jobOf(row, hardware, ends.get(row.trace()))
                    .ifPresent(
                        job ->
                            jobs.accept(
                                new GroupedJob(source.grouping().groupOf(row.key(), job), job))))
        .filter(job -> job.group() != NO_GROUP)
        .iterator();
  }

  private static Optional<ReplayJob> jobOf(JobRow row, PoolHardware hardware, @Nullable Long end) {
    return switch (row.outcome()) {
      case RAN -> Optional.of(ReplayJob.of(row, hardware.recordedSpeed(row)));
      case NEVER_STARTED ->
          end == null
              ? Optional.empty()
              : ReplayJob.ofPending(row, end, hardware.recordedSpeed(row));
      case UNUSABLE -> Optional.empty();
    };
  }

  private static Map<Integer, Part> write(Iterator<GroupedJob> sorted, PartFolder scratch)
      throws IOException {
    Map<Integer, Part> files = new HashMap<>();
    GroupedJob next = sorted.hasNext() ? sorted.next() : null;
    while (next != null) {
      int group = next.group();
      try (RowWriter<SortedJobRow> file = scratch.open(SortedJobRow.TABLE)) {
        for (;
            next != null && next.group() == group;
            next = sorted.hasNext() ? sorted.next() : null) {
          file.write(SortedJobRow.of(next.job()));
        }
        files.put(group, file.part());
      }
    }
    return files;
  }
}
