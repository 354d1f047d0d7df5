package dev.headroom.analysis.waits;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.walk.Ranges;
import dev.headroom.data.io.Location;
import dev.headroom.data.spark.Exchange;
import dev.headroom.data.spark.Packer;
import dev.headroom.data.table.RowReader;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.record.SchedulerRules;
import dev.headroom.ingest.tables.AllocationRow;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.OfPool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file of jobs beside the file of their allocations, which is in the same order, and sends
 * each job to its range.
 */
final class JobSender implements Exchange.Sender {
  private static final String NO_ACCOUNT = "(none)";

  /** The columns of a job that the walk needs. */
  record Logged(
      String trace,
      String pool,
      String jobId,
      @Nullable String user,
      @Nullable String account,
      @Nullable String status,
      JobRow.Outcome outcome,
      @Nullable Long milliGpus,
      @Nullable Long submitMs,
      @Nullable Long startMs,
      @Nullable Long cancelledMs,
      long runMs)
      implements OfPool {
    static final Table<Logged> TABLE = JobRow.TABLE.select(Logged.class);
  }

  private final RowReader<Logged> jobs;
  private final RowReader<AllocationRow> allocations;
  private final WalkedPools pools;
  private final Ranges ranges;

  /** The nodes of each allocation of the job that was last read. */
  private final List<String> nodeLists = new ArrayList<>();

  JobSender(Location jobs, Location allocations, WalkedPools pools, Ranges ranges)
      throws IOException {
    this.jobs = new RowReader<>(Logged.TABLE, jobs);
    this.allocations = new RowReader<>(AllocationRow.TABLE, allocations);
    this.pools = pools;
    this.ranges = ranges;
  }

  @Override
  public boolean send(IntFunction<Packer> toRange) throws IOException {
    Logged row = jobs.next();
    if (row == null) {
      return false;
    }
    long[] held = allocationsOf(row);
    int pool = pools.numberOf(row);
    if (pool != WalkedPools.NOT_WALKED
        && row.outcome() != JobRow.Outcome.UNUSABLE
        && (row.submitMs() != null || row.startMs() != null)) {
      QueuedJob job = queued(row, pool, held);
      job.pack(toRange.apply(ranges.of(pool, job.arrival())));
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    try (jobs) {
      allocations.close();
    }
  }

  private QueuedJob queued(Logged row, int number, long[] held) {
    WalkedPool pool = pools.get(number);
    String account =
        Objects.requireNonNullElse(pool.byAccount() ? row.account() : row.user(), NO_ACCOUNT);
    List<String> nodes = pool.nodes().isEmpty() ? List.of() : List.copyOf(nodeLists);
    long need = Objects.requireNonNullElse(row.milliGpus(), 0L);
    if (row.startMs() != null) {
      long arrival =
          Math.min(row.startMs(), Objects.requireNonNullElse(row.submitMs(), Long.MAX_VALUE));
      return new QueuedJob(
          number,
          arrival,
          row.jobId(),
          account,
          need,
          row.submitMs() == null ? QueuedJob.Fate.SUBMITTED_UNSEEN : QueuedJob.Fate.STARTED,
          row.startMs(),
          held,
          nodes);
    }
    long submit = requireNonNull(row.submitMs());
    OptionalLong wait =
        pool.hasCancelTimes() || row.status() != null
            ? SchedulerRules.waitOfNeverStarted(
                submit, row.cancelledMs(), row.status(), pool.latest())
            : OptionalLong.empty();
    QueuedJob.Fate fate =
        wait.isEmpty()
            ? QueuedJob.Fate.LEFT_UNSEEN
            : row.cancelledMs() == null ? QueuedJob.Fate.PENDING : QueuedJob.Fate.CANCELLED;
    return new QueuedJob(
        number, submit, row.jobId(), account, need, fate, submit + wait.orElse(0), held, nodes);
  }

  /** A job's allocations are the next ones of some length that add up to its running time. */
  private long[] allocationsOf(Logged job) throws IOException {
    long[] held = new long[job.runMs() == 0 ? 0 : 3];
    int size = 0;
    nodeLists.clear();
    for (long missing = job.runMs(); missing != 0; ) {
      AllocationRow next = allocations.next();
      if (next == null || (next.endMs() > next.startMs() && !next.jobId().equals(job.jobId()))) {
        throw new IllegalStateException(
            "The allocations are not in the order of the jobs, at " + job);
      }
      if (next.endMs() > next.startMs()) {
        held = size == held.length ? Arrays.copyOf(held, 2 * size) : held;
        held[size++] = next.startMs();
        held[size++] = next.endMs();
        held[size++] = next.milliGpus();
        nodeLists.add(Objects.requireNonNullElse(next.nodeList(), ""));
        missing -= next.endMs() - next.startMs();
      }
    }
    return size == held.length ? held : Arrays.copyOf(held, size);
  }
}
