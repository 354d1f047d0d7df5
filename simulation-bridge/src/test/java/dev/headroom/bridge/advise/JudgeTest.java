package dev.headroom.bridge.advise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.waits.WaitCauseRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.plan.Repeat;
import dev.headroom.bridge.replay.JobGroup;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Small jobs wait 4 hours today and large ones 40, in both periods. A trivial change moves that by
 * a twentieth.
 */
class JudgeTest {

  private static final long HOUR = 3_600_000;
  private static final double[] TRIVIAL = {0.95, 1, 1.05};

  private final Map<Step, List<Repeat>> replays = new LinkedHashMap<>();
  private double[] trivial = TRIVIAL;
  private double earlyHours = 4;
  private long largeJobs = 12;
  private double fullShare;
  private Double maxLoss;

  private Repeat.Sum sum(JobGroup band, boolean isLate, double factor) {
    long jobs = band == JobGroup.LARGE ? largeJobs : 100_000;
    double today = jobs * HOUR * (band == JobGroup.LARGE ? 40 : isLate ? 4 : earlyHours);
    return new Repeat.Sum(
        "a", band, isLate, jobs, (long) (factor * today), jobs, (long) today, jobs * 2 * HOUR);
  }

  private Repeat repeat(double early, double late, double large) {
    return new Repeat(
        List.of(
            sum(JobGroup.SMALL, false, early),
            sum(JobGroup.SMALL, true, late),
            sum(JobGroup.LARGE, false, large),
            sum(JobGroup.LARGE, true, large)),
        Map.of());
  }

  /** Takes the factors on the small jobs' waits in each period, and on the large ones'. */
  private Step step(String name, double early, double late, double large) {
    Step step =
        Step.of(Step.setting(name, 1), name, Lines.NONE, Lines.NONE)
            .adding(name.startsWith("buy") ? 8 : 0);
    replays.put(step, List.of(repeat(early, late, large)));
    return step;
  }

  private Knob knob(String name, double early, double late, double large) {
    return Knob.of(Stream.of(step(name, early, late, large)));
  }

  private Judge judge() {
    Causes causes =
        new Causes(
            List.of(
                new WaitCauseRow(
                    "t",
                    "a",
                    WaitRow.By.BAND,
                    "all",
                    Reason.Kind.FULL,
                    null,
                    false,
                    100 * fullShare),
                new WaitCauseRow(
                    "t",
                    "a",
                    WaitRow.By.BAND,
                    "all",
                    Reason.Kind.LIMIT,
                    null,
                    false,
                    100 * (1 - fullShare))));
    return new Judge(
        Arrays.stream(trivial).mapToObj(by -> repeat(by, by, by)).toList(),
        replays,
        causes,
        Set.of(),
        null,
        maxLoss);
  }

  private List<String> advice(Goal goal, Knob... knobs) {
    return judge().advice(goal, List.of(knobs)).stream().map(Step::summary).toList();
  }

  @Test
  void theChoiceGoesByTheFirstTwoThirdsAndTheLastOnlyConfirms() {
    Knob steady = knob("steady", 0.6, 0.6, 1);
    Knob lucky = knob("lucky", 0.2, 1, 1);

    assertThat(advice(Goal.ALL, knob("late only", 1, 0.1, 1), lucky, steady))
        .containsExactly("steady", "lucky");
    assertThat(judge().check(Goal.ALL, steady.steps().get(0))).isEqualTo(Check.CONFIRMED);
    assertThat(judge().check(Goal.ALL, lucky.steps().get(0))).isEqualTo(Check.NOT_CONFIRMED);
  }

  @Test
  void aGainThatATrivialChangeMatchesIsNotConfirmed() {
    Step step = step("some", 0.7, 0.7, 1);
    assertThat(judge().check(Goal.ALL, step)).isEqualTo(Check.CONFIRMED);

    trivial = new double[] {0.6, 1, 1.4};
    assertThat(judge().check(Goal.ALL, step)).isEqualTo(Check.NOT_CONFIRMED);
  }

  @Test
  void nineLargeJobsAreTooFewToConfirm() {
    largeJobs = 9;
    assertThat(judge().check(Goal.LARGE, step("weight", 1, 1, 0.2))).isEqualTo(Check.TOO_FEW_JOBS);

    largeJobs = 10;
    assertThat(judge().check(Goal.LARGE, step("weight", 1, 1, 0.2))).isEqualTo(Check.CONFIRMED);
  }

  @Test
  void waitingThatBeganLateGetsAdviceThatIsNeverConfirmed() {
    earlyHours = 0.01;
    Knob remedy = knob("remedy", 1, 0.2, 1);

    assertThat(advice(Goal.ALL, remedy)).containsExactly("remedy");
    assertThat(judge().check(Goal.ALL, remedy.steps().get(0)))
        .isEqualTo(Check.WAITING_IN_ONE_PERIOD);
  }

  @Test
  void aFreeChangeGoesBeforeAPurchaseUnlessThePoolIsSimplyFull() {
    Knob[] knobs = {
      knob("buy", 0.2, 0.2, 1), knob("free", 0.7, 0.7, 1), knob("trifle", 0.95, 0.95, 1)
    };
    assertThat(advice(Goal.ALL, knobs)).containsExactly("free", "buy");

    fullShare = 0.8;
    assertThat(advice(Goal.ALL, knobs)).containsExactly("buy");
  }

  @Test
  void aKnobGivesItsMildestStepThatHasNearlyAllTheGain() {
    Knob knob =
        Knob.of(
            Stream.of(
                step("mild", 0.8, 0.8, 1),
                step("firm", 0.45, 0.45, 1),
                step("drastic", 0.4, 0.4, 1)));

    assertThat(advice(Goal.ALL, knob)).containsExactly("firm");
  }

  @Test
  void aPairIsAdvisedOnlyIfItDoesFarBetterThanItsHalvesAndThenGoesFirst() {
    Knob one = knob("one", 1, 1, 0.3);
    Knob other = knob("other", 1, 1, 1);
    Knob pair = Knob.pair(one, other);

    replays.put(pair.steps().get(0), List.of(repeat(1, 1, 0.28)));
    assertThat(advice(Goal.LARGE, one, other, pair)).containsExactly("one");

    replays.put(pair.steps().get(0), List.of(repeat(1.2, 1.2, 0.2)));
    assertThat(advice(Goal.LARGE, one, other, pair)).containsExactly("one, and other", "one");

    replays.put(pair.steps().get(0), List.of(repeat(1, 1, 0.2)));
    assertThat(advice(Goal.LARGE, one, other, pair))
        .as("at no higher price")
        .containsExactly("one, and other");
  }

  @Test
  void noOtherJobsMayWaitTwiceAsLongOrLongerThanIsStated() {
    Knob[] knobs = {
      knob("dear", 2.5, 2.5, 0.1), knob("fair", 1.2, 1.2, 0.2), knob("cheap", 1.05, 1.05, 0.6)
    };
    assertThat(advice(Goal.LARGE, knobs)).containsExactly("fair", "cheap");
    assertThat(judge().isTooCostly(Goal.LARGE, knobs[0].steps().get(0))).isTrue();

    maxLoss = 0.1;
    assertThat(advice(Goal.LARGE, knobs)).containsExactly("cheap");
  }
}
