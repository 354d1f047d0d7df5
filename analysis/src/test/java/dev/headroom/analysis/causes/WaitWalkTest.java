package dev.headroom.analysis.causes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.analysis.census.Quotas;
import dev.headroom.analysis.evidence.Evidence;
import dev.headroom.analysis.evidence.InferredOutageRow;
import dev.headroom.analysis.limits.InferredLimitRow;
import dev.headroom.analysis.queue.Cause;
import dev.headroom.analysis.queue.LinkedPools;
import dev.headroom.analysis.queue.LogClock;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.queue.Request;
import dev.headroom.analysis.queue.SiteNodes;
import dev.headroom.analysis.queue.WalkedPool;
import dev.headroom.ingest.assemble.TraceSummary;
import dev.headroom.ingest.rules.Preemption;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.ingest.tables.PoolKey;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaitWalkTest {
  private static final int SITES = Integer.getInteger("headroom.randomCases", 100) / 4;

  /**
   * Each job is GPUS:SUBMIT-START-END in a pool of 8. The causes are those of the job with a star.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          8:0-0-10 *4:2-10-20               | {FULL=8}
          4:0-0-10 *8:1-15-20 4:2-2-15      | {FULL=9, OVERTAKEN=5}
          4:0-0-10 8:1-10-20 *2:4-20-30     | {FULL=10, BEHIND=6}
          *2:0-7-9                          | {UNEXPLAINED=7}
          4:0-0-10 8:1-10-10 *2:4-12-30     | {BEHIND=6, UNEXPLAINED=2}
          4:0-0-10 *2:1-15-30 8:4-10-15     | {OVERTAKEN=5, YIELDED=6, UNEXPLAINED=3}
          4:0-0-10 *2:1-9-10 8:4-10-15      | {UNEXPLAINED=8}
          """)
  void everyInstantOfAWaitHasOneCause(String jobs, String causes) {
    Map<Reason.Kind, Long> byKind = new TreeMap<>();
    causesOfStar(jobs, List.of(), List.of())
        .forEach((reason, ticks) -> byKind.put(reason.kind(), ticks));
    assertThat(byKind).hasToString(causes);
  }

  @Test
  void whatIsInferredOnlyDividesWhatWouldBeUnexplained() {
    List<InferredLimitRow> limit =
        List.of(new InferredLimitRow("t", "gpu", "ann", InferredLimitRow.Kind.JOBS, 1, 3, 99));
    // The job's time limit of 5 reaches into the outage from 26 on.
    List<InferredOutageRow> outage = List.of(new InferredOutageRow("t", "gpu", 0, 30, 40));
    assertThat(causesOfStar("2:0-0-20 *2:1-40-50 6:10-10-15", limit, outage))
        .isEqualTo(
            Map.of(
                Reason.UNEXPLAINED,
                2L + 6,
                Reason.OVERTAKEN,
                5L,
                new Reason(Reason.Kind.LIMIT, "1 running job for the user", true),
                7L + 5,
                new Reason(Reason.Kind.DOWNTIME, "outage on day 1", true),
                14L));
  }

  @Test
  void everyTickOfARandomSiteHasThePlainVersionsCausesAndStates() {
    Set<String> seen = new HashSet<>();
    for (int seed = 0; seed < SITES; seed++) {
      RandomSite site = new RandomSite(new SplittableRandom(seed));
      Map<String, Map<Reason, Long>> plain = new HashMap<>();
      Map<String, Long> heldUntil = new HashMap<>();
      Map<List<Object>, Long> states = new HashMap<>();
      for (long now = 0; now < RandomSite.END + 50; now++) {
        PlainCauses causes = new PlainCauses(site, now);
        for (QueuedJob job : causes.waiting()) {
          Reason reason = causes.reason(job);
          plain.computeIfAbsent(job.id(), any -> new HashMap<>()).merge(reason, 1L, Long::sum);
          heldUntil.merge(job.id(), reason.kind().total() == Cause.HELD ? now + 1 : 0, Math::max);
          seen.addAll(List.of(reason.kind().name(), reason.subject()));
        }
        for (int pool = 0; pool < 3 && now >= 10 && now < RandomSite.END; pool++) {
          String name = "p" + pool;
          causes
              .states(pool)
              .forEach((state, gpus) -> states.merge(List.of(name, state), gpus, Long::sum));
        }
      }
      List<Wait> waits = new ArrayList<>();
      List<WaitWalk.Walked> pools =
          WaitWalk.run(site.linked(), site.evidence(), site.jobs.iterator(), waits::add);
      assertThat(waits).hasSameSizeAs(site.jobs);
      for (Wait wait : waits) {
        String id = wait.job().id();
        assertThat(byReason(wait))
            .as("seed %d, %s", seed, wait.job())
            .isEqualTo(plain.getOrDefault(id, Map.of()));
        assertThat(wait.shares().stream().mapToLong(Wait.Share::millis).sum())
            .isEqualTo(wait.job().waitMillis());
        assertThat(wait.millis(Cause.HELD) == 0 ? 0 : wait.heldUntil())
            .isEqualTo(heldUntil.getOrDefault(id, 0L));
      }
      for (int pool = 0; pool < 3; pool++) {
        GpuHours hours = pools.get(pool).hours();
        for (IdleRow row : hours.rows()) {
          assertThat(ticks(row.gpuHours()))
              .as("seed %d, %s", seed, row)
              .isEqualTo(states.getOrDefault(List.of(row.pool(), row.state()), 0L));
        }
        long gpus =
            site.linked().nodes().ofPool().get(pool).stream()
                .mapToLong(node -> site.nodes.get(node).gpus())
                .sum();
        assertThat(hours.rows().stream().mapToLong(row -> ticks(row.gpuHours())).sum())
            .isEqualTo(hours.timeline().stream().mapToLong(row -> ticks(row.gpuHours())).sum())
            .isEqualTo(gpus * (RandomSite.END - 10));
      }
    }
    assertThat(seen)
        .containsAll(Arrays.stream(Reason.Kind.values()).map(Enum::name).toList())
        .contains("CPUs", "memory", "reservation r", "nodes out of service");
  }

  private static long ticks(double gpuHours) {
    return Math.round(gpuHours * TraceSummary.MILLI_GPU_MS_AN_HOUR);
  }

  private static Map<Reason, Long> byReason(Wait wait) {
    return wait.shares().stream()
        .collect(Collectors.toMap(Wait.Share::reason, Wait.Share::millis, Long::sum));
  }

  /** The first two jobs are ann's. */
  private static Map<Reason, Long> causesOfStar(
      String jobs, List<InferredLimitRow> limits, List<InferredOutageRow> outages) {
    List<QueuedJob> queued = new ArrayList<>();
    for (String job : jobs.split(" ")) {
      long[] parts =
          Arrays.stream(job.replace("*", "").split("[:-]")).mapToLong(Long::parseLong).toArray();
      queued.add(
          new QueuedJob(
              0,
              0,
              parts[1],
              job,
              new Request(queued.size() < 2 ? "ann" : "bo", "", "", "", "", "", 0, 0, 0, 5),
              parts[0],
              QueuedJob.Fate.STARTED,
              parts[2],
              parts[2] == parts[3]
                  ? List.of()
                  : List.of(new QueuedJob.Run(parts[2], parts[3], parts[0], ""))));
    }
    LinkedPools linked =
        new LinkedPools(
            List.of(
                new WalkedPool(
                    new PoolKey("t", "gpu"),
                    8,
                    new Quotas(List.of()),
                    List.of(),
                    3,
                    true,
                    false,
                    0,
                    99)),
            new LogClock(ZoneOffset.UTC, 0, 99, Long.MIN_VALUE, Long.MAX_VALUE),
            SiteNodes.none(1),
            UsageLimits.NONE,
            Preemption.NONE,
            true,
            true);
    List<Wait> waits = new ArrayList<>();
    WaitWalk.run(
        linked,
        new Evidence(new TreeMap<>(), linked.nodes(), limits, outages, List.of(), List.of()),
        queued.iterator(),
        waits::add);
    return byReason(
        waits.stream().filter(wait -> wait.job().id().startsWith("*")).findFirst().orElseThrow());
  }
}
