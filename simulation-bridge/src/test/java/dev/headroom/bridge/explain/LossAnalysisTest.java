package dev.headroom.bridge.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.headroom.bridge.replay.AccountCaps;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.replay.ReplayPool;
import dev.headroom.data.table.Millis;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.nodes.PlacementRule;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.RandomPool;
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
                null),
            WORKED)
        .explain(List.of(), false);
  }

  static List<PolicySpec> policies() {
    return RandomPool.policies("s");
  }

  private static ReplayPool pool(RandomPool random) {
    return new ReplayPool(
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
        1_000 * random.capacity(),
        Estimates.LIMIT,
        AccountCaps.NONE,
        Hardware.NONE);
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
      assertBalanced(
          policy, EventRecord.of(pool(random), policy, 1_000 * random.restartCost()), random);
    }
  }

  @ParameterizedTest
  @MethodSource("policies")
  void aForcedJobGoesFirstAndRunsToItsEndAndNothingEarlierChanges(PolicySpec policy) {
    for (long seed = 0; seed < POOLS; seed++) {
      RandomPool random = RandomPool.of(seed, false);
      ReplayPool pool = pool(random);
      long cost = 1_000 * random.restartCost();
      EventRecord free = EventRecord.of(pool, policy, cost);
      int number = (int) (seed % pool.jobs().size());
      long time = free.job(number).submit() + seed % 4 * 1_000;
      EventRecord forced = ForcedRun.of(pool, policy, cost, number, time);
      assertBalanced(policy, forced, random);
      assertThat(forced.stretches().stream().filter(stretch -> stretch.end() < time))
          .containsExactlyInAnyOrderElementsOf(
              free.stretches().stream().filter(stretch -> stretch.end() < time).toList());
      List<EventRecord.Stretch> since =
          forced.stretches().stream()
              .filter(stretch -> stretch.number() == number && stretch.end() > time)
              .toList();
      assertThat(since).hasSizeLessThan(2);
      for (EventRecord.Stretch own : since) {
        assertThat(own.start() <= time || !policy.preempts()).isTrue();
        assertThat(forced.stretches())
            .noneMatch(other -> other.start() >= time && other.start() < own.start());
      }
      for (EventRecord.Stretch at : forced.stretches()) {
        assertThat(
                forced.stretches().stream()
                    .filter(other -> other.start() <= at.start() && at.start() < other.end())
                    .mapToLong(other -> pool.recorded().need(other.number()))
                    .sum())
            .isLessThanOrEqualTo(pool.capacity());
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
              false,
              seed % 2 == 0,
              seed % 4,
              seed % 3);
      ReplayPool pool =
          new ReplayPool(
              pool(random).jobs(),
              1_000 * random.capacity(),
              Estimates.LIMIT,
              AccountCaps.NONE,
              new Hardware(
                  List.of(new Node("n0", half, "slow", 0.5), new Node("n1", half, "fast", 2)),
                  rules));
      long cost = 1_000 * random.restartCost();
      int number = (int) (seed % pool.jobs().size());
      boolean fitsNode = pool.jobs().milliGpus(number) <= 1_000L * half;
      EventRecord record =
          ForcedRun.of(
              pool, policy, cost, number, pool.jobs().submit(number), fitsNode ? "n0" : null);
      assertThat(record.placed())
          .filteredOn(placed -> placed.number() == number)
          .singleElement()
          .matches(placed -> !fitsNode || placed.milliGpus().keySet().equals(Set.of(0)));
      List<CardAccountingRow> cards = CardAccountingRow.of("", record, cost);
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

  private static void assertBalanced(PolicySpec policy, EventRecord record, RandomPool random) {
    AccountingRow row = AccountingRow.of(policy.toString(), record, 1_000 * random.restartCost());
    long elapsedMs =
        record.stretches().stream().mapToLong(EventRecord.Stretch::end).max().orElseThrow()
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
