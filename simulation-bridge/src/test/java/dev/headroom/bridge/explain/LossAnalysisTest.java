package dev.headroom.bridge.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.headroom.bridge.replay.AccountCaps;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.Replay;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.site.ReplayedSite;
import dev.headroom.data.table.Millis;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.nodes.PlacementRule;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.RandomPool;
import dev.headroom.simulation.workload.Schedule;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LossAnalysisTest {
  private static final int POOLS = 150;

  /**
   * On 4 GPUs, b waits for a until 10. Then c, which is shorter, goes first, and d and e each
   * overlap the job before them, so 4 GPUs are not free again until 50. Under easy b starts at 10.
   * So b waits 49 s in place of 9, and the decision at 10 is the whole cause.
   */
  private static final List<ReplayJob> WORKED =
      List.of(
          job("a", 0, 4, 10),
          job("b", 1, 4, 100),
          job("c", 2, 1, 15),
          job("d", 20, 1, 15),
          job("e", 30, 1, 20));

  private static ReplayJob job(String id, long submit, long gpus, long duration) {
    return ReplayJob.madeUp(id, 1_000 * gpus, 1_000 * submit, 1_000 * duration, -1);
  }

  private static Explanation explain(
      PolicySpec policy, PolicySpec baseline, Metric metric, String job, Long forcedAtMs) {
    return new LossAnalysis(
            new Question(
                new PoolKey("t", "p"),
                policy,
                baseline,
                metric,
                4_000,
                Estimates.EXACT,
                AccountCaps.NONE,
                0,
                job,
                forcedAtMs,
                Long.MIN_VALUE,
                Long.MAX_VALUE,
                Hardware.NONE,
                null,
                ReplayedSite.NONE),
            WORKED)
        .explain(List.of(), false);
  }

  static List<PolicySpec> policies() {
    return RandomPool.policies("s");
  }

  private static Replay replay(RandomPool random, Hardware hardware) {
    return new Replay(
        random.jobs().stream()
            .map(
                job ->
                    ReplayJob.madeUp(
                        job.id(),
                        1_000 * job.gpus(),
                        1_000 * job.submitTime(),
                        1_000 * job.duration(),
                        1_000 * job.estimate()))
            .toList(),
        new Replay.Setup(
            1_000 * random.capacity(),
            hardware,
            AccountCaps.NONE,
            Estimates.LIMIT,
            1_000 * random.restartCost()));
  }

  @Test
  void theDecidingMomentIsFoundAndForcingItRemovesTheLoss() {
    Explanation found =
        explain(PolicySpec.SRPT_NP, PolicySpec.EASY, Metric.LARGE_DELAY, null, null);
    assertThat(found.loss())
        .extracting(
            LossRow::jobId,
            LossRow::policyS,
            LossRow::baselineS,
            LossRow::lossS,
            LossRow::passedOver,
            LossRow::passedOverFitting)
        .containsExactly("b", 49.0, 9.0, 40.0, 3L, 1L);
    assertThat(found.decisions().get(0))
        .isEqualTo(
            new DecisionRow(
                10, 4, true, false, 2, 2, 100, "estimated time left, s", 1, 1, 1, "c (1)"));
    assertThat(found.interventions().get(0))
        .extracting(
            InterventionRow::timeS, InterventionRow::removedS, InterventionRow::unexplainedS)
        .containsExactly(10.0, 40.0, 0.0);
    assertThat(found.accounting().get(0))
        .isEqualTo(new AccountingRow("srpt-np", 490, 0, 110, 0, 600));
    assertThat(found.alternatives()).extracting(ComparisonRow::lossS).containsExactly(40.0, 40.0);
  }

  @Test
  void forcingLaterRemovesOnlyWhatIsLeft() {
    // Nothing starts from 21 on, and d ends at 35.
    assertThat(
            explain(PolicySpec.SRPT_NP, PolicySpec.EASY, Metric.LARGE_DELAY, "b", 21_000L)
                .interventions())
        .extracting(InterventionRow::removedS, InterventionRow::unexplainedS)
        .containsExactly(tuple(15.0, 25.0));
  }

  @Test
  void aPolicyThatDidNotLoseHasNothingForced() {
    Explanation found = explain(PolicySpec.SRPT_NP, PolicySpec.EASY, Metric.MEAN_DELAY, null, null);
    assertThat(found.loss())
        .extracting(LossRow::policyS, LossRow::baselineS, LossRow::lost)
        .containsExactly(57.0 / 5, 287.0 / 5, false);
    assertThat(found.interventions()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("policies")
  void theFourPartsAddUpToCapacityTimesElapsedTime(PolicySpec policy) {
    for (long seed = 0; seed < POOLS; seed++) {
      RandomPool random = RandomPool.of(seed, seed % 2 == 0);
      assertBalanced(policy, FullSchedule.of(replay(random, Hardware.NONE), policy), random);
    }
  }

  @ParameterizedTest
  @MethodSource("policies")
  void aForcedJobGoesFirstAndRunsToItsEndAndNothingEarlierChanges(PolicySpec policy) {
    for (long seed = 0; seed < POOLS; seed++) {
      RandomPool random = RandomPool.of(seed, false);
      Replay replay = replay(random, Hardware.NONE);
      FullSchedule free = FullSchedule.of(replay, policy);
      int number = (int) (seed % replay.jobs().size());
      long time = free.job(number).submit() + seed % 4 * 1_000;
      FullSchedule forced = ForcedRun.of(replay, policy, number, time, null);
      assertBalanced(policy, forced, random);
      assertThat(forced.runs().stream().filter(run -> run.end() < time))
          .containsExactlyInAnyOrderElementsOf(
              free.runs().stream().filter(run -> run.end() < time).toList());
      List<Schedule.Run> since =
          forced.runs().stream().filter(run -> run.job() == number && run.end() > time).toList();
      assertThat(since).hasSizeLessThan(2);
      for (Schedule.Run own : since) {
        assertThat(own.start() <= time || !policy.preempts()).isTrue();
        assertThat(forced.runs())
            .noneMatch(other -> other.start() >= time && other.start() < own.start());
      }
      for (Schedule.Run at : forced.runs()) {
        assertThat(
                forced.runs().stream()
                    .filter(other -> other.start() <= at.start() && at.start() < other.end())
                    .mapToLong(other -> replay.jobs().milliGpus(other.job()))
                    .sum())
            .isLessThanOrEqualTo(1_000 * random.capacity());
      }
    }
  }

  @ParameterizedTest
  @MethodSource("policies")
  void onNodesTheAccountsAddUpForEachTypeAndAJobCanBeForcedOntoANode(PolicySpec policy) {
    for (long seed = 1; seed < 40; seed++) {
      RandomPool random = RandomPool.of(8 * seed + 1 + seed % 7, false);
      int half = (int) (random.capacity() + 1) / 2;
      HardwareRules rules =
          new HardwareRules(
              PlacementRule.values()[(int) seed % PlacementRule.values().length],
              0.5,
              seed % PlacementRule.values().length == 0,
              seed % 2 == 0,
              seed % 4,
              seed % 3);
      Replay replay =
          replay(
              random,
              new Hardware(
                  List.of(new Node("n0", half, "slow", 0.5), new Node("n1", half, "fast", 2)),
                  rules));
      int number = (int) (seed % replay.jobs().size());
      boolean fitsNode = replay.jobs().milliGpus(number) <= 1_000L * half;
      FullSchedule record =
          ForcedRun.of(
              replay, policy, number, replay.jobs().submit(number), fitsNode ? "n0" : null);
      assertThat(record.runs())
          .filteredOn(run -> run.job() == number)
          .singleElement()
          .matches(run -> !fitsNode || run.place().needs().keySet().equals(Set.of(0)));
      List<CardAccountingRow> cards = CardAccountingRow.of("", record);
      assertThat(cards)
          .hasSize(random.capacity() > 1 ? 2 : 1)
          .allSatisfy(
              card -> {
                double[] parts = {
                  card.computeGpuS(),
                  card.overheadGpuS(),
                  card.idleWaitingGpuS(),
                  card.idleEmptyGpuS()
                };
                assertThat(Arrays.stream(parts).min().orElseThrow()).isNotNegative();
                assertThat(Arrays.stream(parts).sum()).isCloseTo(card.totalGpuS(), within(1e-6));
              });
      assertThat(cards.stream().mapToDouble(CardAccountingRow::totalGpuS).sum())
          .isCloseTo((double) random.capacity() * (double) record.makespan() / 1_000, within(1e-6));
    }
  }

  private static void assertBalanced(PolicySpec policy, FullSchedule record, RandomPool random) {
    AccountingRow row = AccountingRow.of(policy.toString(), record);
    long elapsedMs =
        record.runs().stream().mapToLong(Schedule.Run::end).max().orElseThrow()
            - 1_000 * random.jobs().get(0).submitTime();
    assertThat(
            DoubleStream.of(
                    row.computeGpuS(),
                    row.overheadGpuS(),
                    row.idleWaitingGpuS(),
                    row.idleEmptyGpuS())
                .mapToLong(Millis::ofSeconds)
                .sum())
        .isEqualTo(Millis.ofSeconds(row.totalGpuS()))
        .isEqualTo(random.capacity() * elapsedMs);
  }
}
