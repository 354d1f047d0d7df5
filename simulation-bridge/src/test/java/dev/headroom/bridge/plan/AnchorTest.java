package dev.headroom.bridge.plan;

import static dev.headroom.bridge.plan.PlannedJobs.HOUR;
import static dev.headroom.bridge.plan.PlannedJobs.delays;
import static dev.headroom.bridge.plan.PlannedJobs.observed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.Statistic;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnchorTest {
  /** With the cushion of 100 s, the log has 2, 5 and 10 times the replay's waits. */
  private static final List<Anchor.Observation> LOG =
      Stream.of(
              observed(60, 50, HOUR, 300, 100),
              observed(30, 50, 24 * HOUR, 900, 100),
              observed(10, 1, HOUR, 1_900, 100),
              observed(9, 10, HOUR, 0, 100))
          .flatMap(List::stream)
          .toList();

  @ParameterizedTest
  @CsvSource({
    "1000, 200, 200, 1000",
    "1000, 200, 500, 2100",
    "1000, 1000, 0, 0",
    "0, 900, 100, 0",
    "50, -30, -70, 50"
  })
  void aFigureMovesAsTheReplayDoes(double recorded, double today, double replayed, double moved) {
    assertThat(Anchor.move(recorded, today, replayed, 100)).isCloseTo(moved, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({
    "LARGE, UP_TO_1H, 700", // Its own class has 30 jobs.
    "LARGE, LONGER, 1900",
    "LARGE, UP_TO_4H, 700", // The band's median is that of its short jobs.
    "TINY, UP_TO_1H, 3900",
    "MEDIUM, UP_TO_1H, 700", // Nine jobs are too few, and the large ones are the nearest.
    "SMALL, UP_TO_1H, 3900"
  })
  void aNewJobTakesTheRatioOfItsClassOrBandOrTheNearest(
      JobGroup band, LimitClass limit, double median) {
    assertThat(Anchor.of(LOG, 100).figures(Map.of(new Peers(band, limit), delays(300))))
        .containsEntry(Statistic.P50, median);
  }

  @Test
  void newJobsOfSeveralKindsAreEachMovedByTheirOwn() {
    assertThat(
            Anchor.of(LOG, 100)
                .figures(
                    Map.of(
                        new Peers(JobGroup.LARGE, LimitClass.UP_TO_1H),
                        delays(300),
                        new Peers(JobGroup.LARGE, LimitClass.LONGER),
                        delays(200))))
        .containsEntry(Statistic.P50, 700.0)
        .containsEntry(Statistic.P95, 1_400.0)
        .containsEntry(Statistic.MEAN, 1_050.0);
  }

  @Test
  void percentilesStayInOrder() {
    List<Anchor.Observation> log =
        Stream.of(observed(6, 1, HOUR, 500, 0), observed(4, 1, HOUR, 500, 900))
            .flatMap(List::stream)
            .toList();
    assertThat(Anchor.of(log, 100).figures(Map.of(Peers.all(JobGroup.ALL), delays(100))))
        .containsEntry(Statistic.P50, 1_100.0)
        .containsEntry(Statistic.P90, 1_100.0);
  }

  @Test
  void theBacktestPredictsEachClassOfLimitFromTheWaitsThatItDidNotHide() {
    List<Anchor.Observation> log = new ArrayList<>(observed(40, 50, HOUR, 300, 100));
    for (int group = 0; group < 10; group++) {
      log.addAll(observed(3, 50, 24 * HOUR, 900, 100));
      log.addAll(observed(1, 50, 24 * HOUR, 9_000, 100));
    }
    assertThat(Backtest.rows(new PoolKey("t", "p"), PolicySpec.EASY, log, 100))
        .extracting(
            BacktestRow::limitClass,
            BacktestRow::jobs,
            BacktestRow::predictedP90S,
            BacktestRow::coverage)
        .containsExactly(
            tuple(null, 20L, 900.0, 0.5),
            tuple(LimitClass.UP_TO_1H, 10L, 300.0, 1.0),
            tuple(LimitClass.LONGER, 10L, 900.0, 0.0));
  }
}
