package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.quota.BorrowingRow;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.ingest.tables.PreemptionRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two queues of 4 GPUs in one cohort. Each hour, busy has two jobs of 4 and borrows for the second,
 * until calm takes its quota back.
 */
class KueueSiteTest {

  private static final int HOURS = 20;

  private static final String QUEUE =
      """
      ---
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ClusterQueue
      metadata: {name: %s}
      spec:
        cohortName: lab
        preemption: {reclaimWithinCohort: Any}
        resourceGroups: [{flavors: [{name: a100, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}]}]
      """;

  private static final String WORKLOAD =
      """
      ---
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: Workload
      metadata: {name: %s, namespace: team, creationTimestamp: "%s"}
      status:
        accumulatedPastExecutionTimeSeconds: %d
        admission: {clusterQueue: %s, podSetAssignments: [{flavors: {nvidia.com/gpu: a100}, resourceUsage: {nvidia.com/gpu: %d}}]}
        conditions:
        - {type: Admitted, status: "True", lastTransitionTime: "%s"}
        - {type: Finished, status: "%s", lastTransitionTime: "%s"}
      spec: {podSets: [{name: main}]}
      """;

  @TempDir Path temp;
  private Path site;

  private static String state(
      String name, String queue, int gpus, int hour, int lost, int... minutes) {
    IntFunction<Instant> at =
        index ->
            Instant.parse("2025-03-01T00:00:00Z")
                .plusSeconds(3_600L * hour + 60L * minutes[Math.min(index, minutes.length - 1)]);
    return String.format(
        Locale.ROOT,
        WORKLOAD,
        name + hour,
        at.apply(0),
        60 * lost,
        queue,
        gpus,
        at.apply(1),
        minutes.length > 2 ? "True" : "False",
        at.apply(2));
  }

  @BeforeEach
  void writeSite() throws IOException {
    site = site(temp, "busy");
  }

  /** Takes the name of the busy queue. */
  static Path site(Path temp, String busy) throws IOException {
    Path site = Files.createDirectory(temp.resolve("site"));
    Files.writeString(site.resolve("queues.yaml"), QUEUE.formatted(busy) + QUEUE.formatted("calm"));
    StringBuilder watch = new StringBuilder();
    for (int hour = 0; hour < HOURS; hour++) {
      watch
          .append(state("first", busy, 4, hour, 0, 0, 0, 20))
          .append(state("second", busy, 4, hour, 0, 1, 1))
          .append(state("owner", "calm", 4, hour, 0, 6, 6, 16))
          .append(state("second", busy, 4, hour, 5, 1, 16, 26));
    }
    Files.writeString(
        site.resolve("watch.yaml"), watch + state("wide", busy, 8, HOURS, 0, 0, 0, 10));
    return site;
  }

  private static Map<String, Double> delays(Cli plan) throws IOException {
    return plan.rows(PlanRow.TABLE).stream()
        .filter(
            row ->
                row.holds() == Holds.KEEP
                    && row.band() == JobGroup.ALL
                    && !row.scenario().equals("today"))
        .collect(Collectors.toMap(PlanRow::pool, PlanRow::meanDelayS));
  }

  @Test
  void aFolderIsReplayedWithItsBorrowingAndEvictions() throws IOException {
    Cli run = Cli.ok(temp.resolve("out"), "replay --min-jobs 1 --capacity-scale 1", site);
    assertThat(run.rows(PoolRow.TABLE))
        .extracting(PoolRow::pool, PoolRow::capacityGpus, PoolRow::maxJobGpus)
        .containsExactly(tuple("busy", 4.0, 8.0), tuple("calm", 4.0, 4.0));
    assertThat(run.rows(PoolRow.TABLE).get(0).load()).isCloseTo(1, within(1e-9));
    assertThat(run.rows(ReplayRow.TABLE))
        .filteredOn(
            row ->
                row.pool().equals("busy")
                    && row.sizeClass().equals("all")
                    && row.policy().matches("kueue|recorded"))
        .hasSize(2)
        .allSatisfy(
            row ->
                assertThat(row.meanDelayS())
                    .isCloseTo(900.0 * HOURS / (2 * HOURS + 1), within(0.01)));
    assertThat(run.rows(BorrowingRow.TABLE).get(0).borrowedGpuHours())
        .isCloseTo(4 * (9.0 * HOURS + 10) / 60, within(1e-9));
    assertThat(run.rows(PreemptionRow.TABLE))
        .extracting(PreemptionRow::runs)
        .containsExactly((long) HOURS);
    assertThat(run.prose())
        .doesNotContain("above its stated capacity", "than today's quotas allow");
  }

  @Test
  @Tag("walkthrough")
  void theMainJobNeedsNoFlagsAndPlansChangeTheQueues() throws IOException {
    Path out = temp.resolve("out");
    assertThat(Cli.ok(out, "run --min-jobs 20 --seeds 2", site).rows(VerdictRow.TABLE))
        .extracting(VerdictRow::policy)
        .containsOnly("srpt", "kueue");
    assertThat(delays(Cli.ok(out, "plan --set busy.a100.nominalQuota=8")))
        .containsOnlyKeys("*", "busy", "calm")
        .allSatisfy((pool, delay) -> assertThat(delay).isLessThan(5));
    assertThat(delays(Cli.ok(out, "plan --set calm.reclaimWithinCohort=Never")).get("calm"))
        .isCloseTo(300, within(10.0));
    assertThat(Cli.run(out, "plan", "--set", "busy.cohortName=").expect(2).err())
        .contains("could never start");
    assertThat(Cli.run(out, "explain", "--pool", "busy", "--policy", "kueue").expect(2).err())
        .contains("one pool alone");
    Files.writeString(
        site.resolve("queues.yaml"), "  fairSharing: {weight: 2}\n", StandardOpenOption.APPEND);
    assertThat(Cli.ok(out, "waits").prose()).contains("not modelled", "fair sharing (calm)");
    assertThat(Cli.ok(out, "plan --cohort busy,calm").prose())
        .contains("Nothing changes", "fair sharing (calm)");
  }

  @Test
  void aCohortOnAnyLogLendsAndTakesBack() throws IOException {
    Path log =
        Files.writeString(
            temp.resolve("jobs.csv"),
            "job_id,pool,gpus,submit_time,duration\n"
                + "1,a,4,0,100\n"
                + "2,a,4,1,50\n"
                + "3,b,4,31,10\n"
                + "4,a,4,40,1000\n");
    Cli plan = Cli.ok(temp.resolve("out"), "plan --cohort a,b --capacity a=4 --capacity b=4", log);
    // The second job borrows from 1 to 31 and again from 41, and the fourth from 91.
    assertThat(plan.rows(PlanRow.TABLE))
        .filteredOn(row -> row.band() == JobGroup.ALL)
        .extracting(PlanRow::policy, PlanRow::meanDelayS)
        .containsExactly(tuple("first-fit", (99 + 110) / 4.0), tuple("kueue", (40 + 51) / 4.0));
  }

  @Test
  @Tag("real-logs")
  void aRealKueueNeverPassedItsQuotasAndHasTheDelaysOfTheFindings() throws IOException {
    Cli run =
        Cli.ok(temp.resolve("out"), "replay --capacity-scale 1", Cli.realData("kueue-lab/today"));
    assertThat(run.rows(BorrowingRow.TABLE)).hasSize(4).allMatch(row -> row.overQuotaS() == 0);
    assertThat(run.rows(ReplayRow.TABLE))
        .filteredOn(row -> row.policy().equals("kueue") && row.sizeClass().equals("all"))
        .extracting(row -> Math.round(row.meanDelayS()))
        .containsExactly(12L, 40L);
  }
}
