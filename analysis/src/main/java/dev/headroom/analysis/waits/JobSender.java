package dev.headroom.analysis.waits;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Request;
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
import dev.headroom.ingest.tables.OtherRunRow;
import java.io.IOException;
import java.util.ArrayList;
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
  /** The columns of a job that the walk needs. */
  record Logged(
      String trace,
      String pool,
      String jobId,
      @Nullable String user,
      @Nullable String account,
      @Nullable String qos,
      @Nullable String partition,
      @Nullable String status,
      JobRow.Outcome outcome,
      @Nullable Long milliGpus,
      @Nullable Long cpus,
      @Nullable Long memoryMb,
      @Nullable Long nodes,
      @Nullable String askedGpuType,
      @Nullable String gpuType,
      @Nullable Long timeLimitMs,
      @Nullable Long submitMs,
      @Nullable Long startMs,
      @Nullable Long cancelledMs,
      long runMs)
      implements OfPool {
    static final Table<Logged> TABLE = JobRow.TABLE.select(Logged.class);

    Request request() {
      return new Request(
          text(user),
          text(account),
          text(qos),
          text(partition),
          text(askedGpuType),
          text(gpuType),
          amount(cpus),
          amount(memoryMb),
          amount(nodes),
          amount(timeLimitMs));
    }
  }

  private final RowReader<Logged> jobs;
  private final RowReader<AllocationRow> allocations;
  private final WalkedPools pools;
  private final Ranges ranges;

  JobSender(Location jobs, Location allocations, WalkedPools pools, Ranges ranges)
      throws IOException {
    this.jobs = new RowReader<>(Logged.TABLE, jobs);
    this.allocations = new RowReader<>(AllocationRow.TABLE, allocations);
    this.pools = pools;
    this.ranges = ranges;
  }

  /** A sender of the runs that only take up room. */
  static Exchange.Sender ofOtherRuns(Location part, WalkedPools pools, Ranges ranges)
      throws IOException {
    return Exchange.rows(
        OtherRunRow.TABLE,
        part,
        (run, toRange) -> {
          WalkedPools.Place place =
              run.milliGpus() > 0 ? pools.placeOf(run) : pools.placeWithoutGpus(run.trace());
          if (place != null) {
            Request request =
                new Request(
                    text(run.user()),
                    text(run.account()),
                    text(run.qos()),
                    text(run.partition()),
                    "",
                    text(run.gpuType()),
                    run.cpus(),
                    run.memoryMb(),
                    0,
                    amount(run.timeLimitMs()));
            new QueuedJob(
                    place.group(),
                    place.pool(),
                    run.arrivalMs(),
                    run.jobId(),
                    request,
                    0,
                    QueuedJob.Fate.ONLY_RAN,
                    run.arrivalMs(),
                    List.of(
                        new QueuedJob.Run(
                            run.startMs(), run.endMs(), run.milliGpus(), text(run.nodeList()))))
                .pack(toRange.apply(ranges.of(place.group(), run.arrivalMs())));
          }
        });
  }

  @Override
  public boolean send(IntFunction<Packer> toRange) throws IOException {
    Logged row = jobs.next();
    if (row == null) {
      return false;
    }
    List<QueuedJob.Run> runs = runsOf(row);
    WalkedPools.Place place = pools.placeOf(row);
    if (place != null
        && row.outcome() != JobRow.Outcome.UNUSABLE
        && (row.submitMs() != null || row.startMs() != null)) {
      QueuedJob job = queued(row, place, runs);
      job.pack(toRange.apply(ranges.of(place.group(), job.arrival())));
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    try (jobs) {
      allocations.close();
    }
  }

  private QueuedJob queued(Logged row, WalkedPools.Place place, List<QueuedJob.Run> runs) {
    long arrival;
    long waitEnd;
    QueuedJob.Fate fate;
    if (row.startMs() != null) {
      arrival = Math.min(row.startMs(), Objects.requireNonNullElse(row.submitMs(), Long.MAX_VALUE));
      waitEnd = row.startMs();
      fate = row.submitMs() == null ? QueuedJob.Fate.ONLY_RAN : QueuedJob.Fate.STARTED;
    } else {
      arrival = requireNonNull(row.submitMs());
      // A jobs table without the log's latest timestamp does not say when jobs left the queue
      // either.
      OptionalLong wait =
          pools.trace(row.trace()).latestMs() != null || row.status() != null
              ? SchedulerRules.waitOfNeverStarted(
                  arrival,
                  row.cancelledMs(),
                  row.status(),
                  pools.groups().get(place.group()).clock().latest())
              : OptionalLong.empty();
      waitEnd = arrival + wait.orElse(0);
      fate =
          wait.isEmpty()
              ? QueuedJob.Fate.LEFT_UNSEEN
              : row.cancelledMs() == null ? QueuedJob.Fate.PENDING : QueuedJob.Fate.CANCELLED;
    }
    return new QueuedJob(
        place.group(),
        place.pool(),
        arrival,
        row.jobId(),
        row.request(),
        amount(row.milliGpus()),
        fate,
        waitEnd,
        runs);
  }

  /** A job's allocations are the next ones of some length that add up to its running time. */
  private List<QueuedJob.Run> runsOf(Logged job) throws IOException {
    List<QueuedJob.Run> runs = new ArrayList<>(1);
    for (long missing = job.runMs(); missing != 0; ) {
      AllocationRow next = allocations.next();
      if (next == null || (next.endMs() > next.startMs() && !next.jobId().equals(job.jobId()))) {
        throw new IllegalStateException(
            "The allocations are not in the order of the jobs, at " + job);
      }
      if (next.endMs() > next.startMs()) {
        runs.add(
            new QueuedJob.Run(
                next.startMs(), next.endMs(), next.milliGpus(), text(next.nodeList())));
        missing -= next.endMs() - next.startMs();
      }
    }
    return runs;
  }

  private static String text(@Nullable String cell) {
    return cell == null ? "" : cell;
  }

  private static long amount(@Nullable Long cell) {
    return cell == null ? 0 : cell;
  }
}
