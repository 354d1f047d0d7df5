package dev.headroom.bridge.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.policy.EasyOrder;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelSearchTest {
  private static final Model WFP = new Model(EasyOrder.WFP.policy(), 1.15, Holds.KEEP);

  private static ModelSearch search(
      double load, double meanQueue, Function<Model, List<Double>> cells) {
    return new ModelSearch(
        ModelSearch.CANDIDATES,
        load,
        0,
        models ->
            models.stream()
                .map(
                    model ->
                        new LogMatch(
                            model,
                            new Loss(cells.apply(model)),
                            new Loss(List.of()),
                            meanQueue,
                            Map.of(),
                            Map.of(),
                            Map.of()))
                .toList());
  }

  /** The other schedulers are harsher, so they are at their best with less stretch. */
  private static List<Double> nearWfp(Model model) {
    return List.of(
        model.policy().equals(WFP.policy())
            ? 0.2 + Math.abs(model.stretch() - 1.15)
            : 0.25 + Math.abs(model.stretch() - 1.1));
  }

  @Test
  void itFindsASchedulerThatFitsOnlyWithItsOwnStretch() {
    ModelSearch search = search(0.7, 1, ModelSearchTest::nearWfp);
    assertThat(search.best(LogMatch::loss)).extracting(LogMatch::model).containsExactly(WFP);
    assertThat(search.tried()).hasSizeLessThan(32);
  }

  @Test
  void noStretchOverloadsThePoolAndNoLongQueueIsPlannedJobByJob() {
    ModelSearch search = search(0.9, 1_000, ModelSearchTest::nearWfp);
    assertThat(search.best(LogMatch::loss).get(0).model().stretch()).isEqualTo(1.1);
    assertThat(search.tried())
        .noneMatch(match -> match.model().policy().name().equals("conservative"));
  }

  @Test
  void withNothingToChooseByItTakesEasyAsItIs() {
    Model easy = new Model(PolicySpec.EASY, 1, Holds.KEEP);
    assertThat(search(0.7, 1, ModelSearchTest::nearWfp).best(LogMatch::earlyLoss))
        .extracting(LogMatch::model)
        .containsExactly(easy);
    assertThat(
            search(0.7, 1, model -> List.of(1 - model.stretch() / 100))
                .best(LogMatch::loss)
                .get(0)
                .model())
        .isEqualTo(easy);
  }

  @Test
  void aLossTiesWithTheBestOnlyWithinItsNoise() {
    Loss best = new Loss(tenCells(0.7, 0.3));
    assertThat(new Loss(tenCells(0.9, 0.15)).ties(best)).isTrue();
    assertThat(new Loss(tenCells(0.72, 0.31)).ties(best)).isFalse();
    assertThat(new Loss(tenCells(0.0, 1.3)).ties(best)).isFalse();
    assertThat(new Loss(List.of(0.9, 0.2)).ties(new Loss(List.of(0.7, 0.3)))).isFalse();
  }

  private static List<Double> tenCells(double odd, double even) {
    return IntStream.range(0, 10).mapToObj(cell -> cell % 2 == 1 ? odd : even).toList();
  }

  @Test
  void theForwardTestAnchorsTheLastThirdToTheFirstTwo() {
    List<ReplayJob> jobs =
        LongStream.range(0, 90)
            .mapToObj(hour -> PlannedJobs.job(1, 3_600 * hour, 60, hour < 60 ? 1_000 : 7_400))
            .toList();
    long[] replayed = LongStream.range(0, 90).map(hour -> hour < 60 ? 200_000 : 400_000).toArray();
    LogMatch match =
        LogMatch.of(
            WFP,
            jobs,
            List.of(replayed),
            IntStream.range(0, jobs.size()).toArray(),
            SubmitWindow.of(jobs.stream().mapToLong(ReplayJob::submit)));
    List<ForecastRow> rows = Calibration.forecast(new PoolKey("t", "p"), match, 600);
    assertThat(rows).contains(new ForecastRow("t", "p", JobGroup.TINY, 30, 7_400, 1_400, 1_000));
    assertThat(ForecastRow.gap(rows, ForecastRow::miss)).hasValue(4);
    assertThat(match.earlyLoss().mean()).isCloseTo(Math.log(2), within(1e-12));
  }

  @ParameterizedTest
  @CsvSource({
    "3, 3, 10, 1, true, true",
    "3.1, 1, 10, 1, false, false",
    "1, 3.1, 10, 1, false, false",
    "1, 1, 10, 0.1, true, false",
    "1, 1, 9, 0.1, true, true"
  })
  void aPlanIsReliableWithinThreeTimesAndLargeJobsByTheirOwnFactor(
      double gap,
      double forwardGap,
      long largeJobs,
      double largeFactor,
      boolean all,
      boolean large) {
    PlanChecks checks =
        new PlanChecks(
            List.of(new ModelRow("t", "p", "easy", 1, 0.1, 0.1, forwardGap, false, false)),
            List.of(
                new FidelityRow(
                    "t", "p", "easy", Holds.KEEP, "all", 100, 0, 0, 1, gap, Estimates.LIMIT),
                new FidelityRow(
                    "t",
                    "p",
                    "easy",
                    Holds.KEEP,
                    "large",
                    largeJobs,
                    0,
                    0,
                    largeFactor,
                    null,
                    Estimates.LIMIT)),
            List.of(),
            List.of());
    assertThat(List.of(checks.isReliable(JobGroup.ALL), checks.isReliable(JobGroup.LARGE)))
        .containsExactly(all, large);
  }

  @ParameterizedTest
  @CsvSource({"900, 0, false", "61, 0, false", "60, 0, true", "900, 1, true"})
  void aReplayInWhichNoOneWaitsForecastsNothingOfALogInWhichTheyDid(
      double recorded, double replayed, boolean reliable) {
    FidelityRow all =
        new FidelityRow(
            "t", "p", "easy", Holds.KEEP, "all", 100, recorded, replayed, 1, 2.5, Estimates.LIMIT);
    assertThat(new PlanChecks(List.of(), List.of(all), List.of(), List.of()).supportsForecast())
        .isEqualTo(reliable);
  }
}
