package dev.headroom.analysis.causes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.headroom.analysis.census.Quotas;
import dev.headroom.analysis.evidence.Evidence;
import dev.headroom.analysis.queue.LinkedPools;
import dev.headroom.analysis.queue.LogClock;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Request;
import dev.headroom.analysis.queue.SiteNodes;
import dev.headroom.analysis.queue.WalkedPool;
import dev.headroom.analysis.quota.BorrowingRow;
import dev.headroom.ingest.kueue.KueueQueues;
import dev.headroom.ingest.kueue.QuotaHolder;
import dev.headroom.ingest.rules.Preemption;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.ingest.tables.PoolKey;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Three queues of 4 GPUs in one cohort: 0 may borrow 2, and 1 lends 1. A job is
 * QUEUE:GPUS:SUBMIT-START-END, in hours.
 */
class QuotaRoomTest {

  private static final long HOUR = 3_600_000;

  private final List<Wait> waits = new ArrayList<>();

  private List<WaitWalk.Walked> walk(String jobs) {
    KueueQueues queues = KueueQueues.NONE;
    List<WalkedPool> pools = new ArrayList<>();
    for (int queue = 0; queue < 3; queue++) {
      queues =
          queues.withQueue(
              QuotaHolder.of(
                  "q" + queue,
                  "lab",
                  List.of(
                      new QuotaHolder.FlavorQuota(
                          "x", 4_000, queue == 0 ? 2_000L : null, queue == 1 ? 1_000L : null))));
      pools.add(
          new WalkedPool(
              new PoolKey("t", "q" + queue),
              4_000,
              new Quotas(List.of()),
              List.of(),
              1,
              true,
              false,
              0,
              10 * HOUR));
    }
    LinkedPools linked =
        new LinkedPools(
            pools,
            new LogClock(ZoneOffset.UTC, 0, 99, Long.MIN_VALUE, Long.MAX_VALUE),
            SiteNodes.none(3),
            UsageLimits.NONE,
            Preemption.NONE,
            false,
            false,
            queues);
    Stream<QueuedJob> queued =
        Arrays.stream(jobs.split(" "))
            .map(
                job -> {
                  long[] parts =
                      Arrays.stream(job.replace("*", "").split("[:-]"))
                          .mapToLong(Long::parseLong)
                          .toArray();
                  return new QueuedJob(
                      0,
                      (int) parts[0],
                      parts[2] * HOUR,
                      job,
                      new Request("", "", "", "", "", "", 0, 0, 0, 0),
                      1_000 * parts[1],
                      QueuedJob.Fate.STARTED,
                      parts[3] * HOUR,
                      List.of(
                          new QueuedJob.Run(
                              parts[3] * HOUR, parts[4] * HOUR, 1_000 * parts[1], "x")));
                });
    return WaitWalk.run(
        linked,
        new Evidence(new TreeMap<>(), linked.nodes(), List.of(), List.of(), List.of(), List.of()),
        queued.iterator(),
        waits::add);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0:6:0-0-5 *0:1:1-5-6 | LIMIT ClusterQueue q0: 2 GPUs borrowed of flavor x
          2:9:0-0-5 *0:2:1-5-6 | LIMIT ClusterQueue q1: 1 GPU lent of flavor x
          1:4:0-0-5 2:8:0-0-5 *0:2:1-5-6 | FULL
          1:4:0-0-5 *0:2:1-5-6 2:8:1-1-5 | OVERTAKEN
          0:4:0-0-5 0:4:0-5-9 *0:1:1-5-6 | BEHIND
          0:4:0-0-5 0:4:0-5-9 *2:1:1-5-6 | UNEXPLAINED
          """)
  void aWaitIsHeldAgainstWhatTheQueueCouldHaveHad(String jobs, String cause) {
    walk(jobs);
    assertThat(waits)
        .filteredOn(wait -> wait.job().id().startsWith("*"))
        .flatMap(Wait::shares)
        .extracting(
            share -> (share.reason().kind() + " " + share.reason().subject()).strip(),
            Wait.Share::millis)
        .containsExactly(tuple(cause, 4 * HOUR));
  }

  @Test
  void whatIsBorrowedIsLentByThoseThatHaveQuotaIdle() {
    List<WaitWalk.Walked> pools = walk("0:6:0-0-10 2:1:0-0-10");
    assertThat(pools.get(0).borrowing())
        .extracting(
            BorrowingRow::borrowedGpuHours, BorrowingRow::lentGpuHours, BorrowingRow::overQuotaS)
        .containsExactly(tuple(20.0, 0.0, 0.0), tuple(0.0, 5.0, 0.0), tuple(0.0, 15.0, 0.0));
    assertThat(pools.get(2).hours().rows())
        .filteredOn(row -> row.gpuHours() > 0)
        .extracting(IdleRow::state, IdleRow::gpuHours)
        .containsExactly(
            tuple(GpuState.USED, 10.0),
            tuple(GpuState.PREEMPTIBLE, 15.0),
            tuple(GpuState.NO_DEMAND, 15.0));
  }

  @Test
  void useThatTodaysQuotasWouldNotAllowIsNoticed() {
    assertThat(walk("0:7:0-0-2").get(0).borrowing().get(0).overQuotaS()).isEqualTo(7_200);
  }
}
