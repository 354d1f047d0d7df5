package dev.headroom.analysis.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.headroom.analysis.census.Quotas;
import dev.headroom.analysis.limits.InferredLimitRow;
import dev.headroom.analysis.queue.LinkedPools;
import dev.headroom.analysis.queue.LogClock;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Request;
import dev.headroom.analysis.queue.SiteNodes;
import dev.headroom.analysis.queue.WalkedPool;
import dev.headroom.ingest.rules.Limit;
import dev.headroom.ingest.rules.Preemption;
import dev.headroom.ingest.rules.Qos;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.ingest.tables.PoolKey;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Times are in hours, on one node of 16 GPUs, 8 CPUs and 100 MB. */
class EvidenceTest {
  private static final long HOUR = 3_600_000;

  private final List<QueuedJob> jobs = new ArrayList<>();
  private final List<SiteNodes.Outage> outages = new ArrayList<>();

  private void job(String user, long gpus, long submit, long start, long end, long limit) {
    jobs.add(
        new QueuedJob(
            0,
            0,
            submit * HOUR,
            "j" + jobs.size(),
            new Request(user, "", "", "", "", "", 1, 60, 1, limit * HOUR),
            1_000 * gpus,
            QueuedJob.Fate.STARTED,
            start * HOUR,
            List.of(new QueuedJob.Run(start * HOUR, end * HOUR, 1_000 * gpus, "n"))));
  }

  private Evidence evidence(Limit... limits) {
    BitSet node = BitSet.valueOf(new long[] {1});
    jobs.sort(QueuedJob.ORDER);
    return Evidence.of(
        new LinkedPools(
            List.of(
                new WalkedPool(
                    new PoolKey("t", "gpu"),
                    16_000,
                    new Quotas(List.of()),
                    List.of(),
                    9,
                    true,
                    false,
                    0,
                    0)),
            new LogClock(ZoneOffset.UTC, 0, 0, Long.MIN_VALUE, Long.MAX_VALUE),
            new SiteNodes(
                List.of(new SiteNodes.Node(16_000, 8, 100, List.of(), List.of())),
                Map.of("n", 0),
                true,
                List.of(node),
                outages),
            new UsageLimits(
                List.of(new Qos("normal", List.of(), "", false, 0, List.of(limits))), List.of()),
            Preemption.NONE,
            true,
            true),
        jobs.iterator());
  }

  @Test
  void aLimitIsSetAsideFromAWeekBeforeItIsPassedUntilItHoldsAgain() {
    job("ann", 4, 200, 200, 230, 48);
    job("ann", 4, 210, 210, 220, 48);
    job("ann", 4, 230, 230, 240, 48);
    Evidence evidence =
        evidence(
            new Limit(Limit.Per.USER, Limit.Counted.GPUS, "", false, 4_000),
            new Limit(Limit.Per.USER, Limit.Counted.JOBS, "", false, 2));
    assertThat(evidence.passed()).containsOnlyKeys("QOS normal: 4 GPUs for each user");
    assertThat(evidence.passed().get("QOS normal: 4 GPUs for each user").all())
        .isEqualTo(Map.of(42 * HOUR, 220 * HOUR));
  }

  @Test
  void memoryThatJobsOftenOvercommitIsNotCounted() {
    job("ann", 1, 0, 0, 5, 9);
    job("bo", 1, 1, 1, 5, 9);
    assertThat(evidence().nodes().all().get(0))
        .extracting(SiteNodes.Node::cpus, SiteNodes.Node::memoryMb)
        .containsExactly(8L, 0L);
  }

  @Test
  void aStartEndsAnOpenEventAndShowsThatAReservationWasNotYetMade() {
    BitSet node = BitSet.valueOf(new long[] {1});
    outages.add(new SiteNodes.Outage("", node, Long.MIN_VALUE, HOUR, Long.MAX_VALUE));
    outages.add(new SiteNodes.Outage("reservation r", node, Long.MIN_VALUE, 20 * HOUR, 30 * HOUR));
    job("ann", 1, 0, 5, 6, 24);
    job("ann", 1, 0, 10, 11, 10);
    assertThat(evidence().nodes().outages())
        .extracting(SiteNodes.Outage::announced, SiteNodes.Outage::to)
        .containsExactly(tuple(Long.MIN_VALUE, 5 * HOUR), tuple(5 * HOUR, 30 * HOUR));
  }

  @Test
  void aUserWhoseJobsStartOnlyAsOthersEndBehavesAsIfLimited() {
    for (int job = 0; job < 40; job++) {
      job("ann", 1 + job % 2, 0, job / 2, job / 2 + 1, 0);
      job("bo", 1, job, job, job + 3, 0);
    }
    assertThat(evidence().limits())
        .extracting(InferredLimitRow::user, InferredLimitRow::kind, InferredLimitRow::most)
        .containsExactly(tuple("ann", InferredLimitRow.Kind.JOBS, 2.0));
  }

  @ParameterizedTest
  @CsvSource({"ann, 2", "bo, 14"})
  void neitherAPoolsOnlyUserNorNearlyAllOfThePoolHasALimit(String other, long atOnce) {
    for (int job = 0; job < 30 * atOnce; job++) {
      job("ann", 1, job / atOnce % 3, 3 + job / atOnce, 4 + job / atOnce, 0);
    }
    job(other, 1, 900, 900, 901, 0);
    assertThat(evidence().limits())
        .noneMatch(row -> other.equals("ann") || row.kind() == InferredLimitRow.Kind.GPUS);
  }

  @ParameterizedTest
  @CsvSource({"bo, 4, 1", "ann, 4, 0", "bo, 16, 0"})
  void anEmptyPoolInWhichTwoUsersWaitWithJobsThatFitIsAnOutage(
      String second, long gpus, int expected) {
    job("cy", 1, 0, 0, 40, 48);
    job("ann", 1, 5, 20, 21, 4);
    job(second, gpus, 8, 20, 21, 4);
    assertThat(evidence().outages())
        .hasSize(expected)
        .allMatch(row -> row.equals(new InferredOutageRow("t", "gpu", 0, 8 * HOUR, 20 * HOUR)));
  }
}
