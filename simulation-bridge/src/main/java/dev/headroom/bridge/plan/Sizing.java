package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PoolKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sizes each scenario for a target. The searches go side by side, so that each round is one Spark
 * job.
 */
record Sizing(List<SizingRow> rows, List<SizingCurveRow> curve) {
  static final Sizing NONE = new Sizing(List.of(), List.of());

  /**
   * A policy that misses the target at so many times the expected need does so for its own reasons.
   */
  private static final long MOST_TIMES_THE_GUESS = 1_000;

  /**
   * Steps below the answer are tried for as long as that replays about so many jobs, within these
   * bounds.
   */
  private static final long JOBS_BELOW_THE_ANSWER = 1_000_000;

  private static final int FEWEST_STEPS_BELOW = 2;
  private static final int MOST_STEPS_BELOW = 64;

  /** The search for one scenario, with the holds one way. */
  private record Question(
      Trial unlimited, long largestJob, CapacitySearch search, Set<Long> growing) {}

  static Sizing of(PlanTasks tasks, LogFacts facts, Target target) {
    PlanInput input = tasks.input();
    List<Trial> unlimited =
        Scenario.combine(input.options().changes()).stream()
            .map(Scenario::withoutCapacity)
            .distinct()
            .flatMap(
                scenario ->
                    input.pools().holds().stream()
                        .map(holds -> new Trial(scenario, holds, Trial.UNLIMITED)))
            .toList();
    Iterator<Map<JobGroup, Tally.Figures>> floors =
        tasks.run(unlimited, List.of(target.group())).iterator();
    List<Question> questions =
        unlimited.stream()
            .map(
                trial ->
                    question(
                        input,
                        facts,
                        target,
                        trial,
                        requireNonNull(floors.next().get(target.group()))))
            .toList();
    while (runRound(tasks, questions, target)) {
      // Each round narrows every search that is still open.
    }
    PoolKey pool = input.pools().key();
    return new Sizing(
        questions.stream().map(question -> row(input, question, target)).toList(),
        questions.stream().flatMap(question -> curve(pool, question, target)).toList());
  }

  private static Question question(
      PlanInput input, LogFacts facts, Target target, Trial trial, Tally.Figures floor) {
    long step = target.stepMilliGpus();
    long largest = facts.largestJob(input, trial.scenario());
    long fewest = (largest + step - 1) / step;
    long guess =
        Math.max(
            fewest,
            Math.round(
                trial.scenario().growth()
                    * (double) input.pools().capacity(trial.scenario())
                    / (double) step));
    long affordable = JOBS_BELOW_THE_ANSWER / (facts.jobs() * floor.draws());
    return new Question(
        trial,
        largest,
        new CapacitySearch(
            target.seconds(),
            floor.of(target.statistic()),
            fewest,
            guess,
            MOST_TIMES_THE_GUESS * guess,
            (int) Math.max(FEWEST_STEPS_BELOW, Math.min(MOST_STEPS_BELOW, affordable))),
        new HashSet<>());
  }

  /** Says whether there was anything left to try. */
  private static boolean runRound(PlanTasks tasks, List<Question> questions, Target target) {
    List<Question> askers = new ArrayList<>();
    List<Trial> trials = new ArrayList<>();
    for (Question question : questions) {
      for (long steps : question.search().next()) {
        askers.add(question);
        trials.add(
            new Trial(
                question.unlimited().scenario(),
                question.unlimited().holds(),
                steps * target.stepMilliGpus()));
      }
    }
    if (trials.isEmpty()) {
      return false;
    }
    List<Map<JobGroup, Tally.Figures>> results = tasks.run(trials, List.of(target.group()));
    for (int index = 0; index < trials.size(); index++) {
      long steps = trials.get(index).capacity() / target.stepMilliGpus();
      Tally.Figures figures = requireNonNull(results.get(index).get(target.group()));
      askers.get(index).search().record(steps, figures.of(target.statistic()));
      if (figures.stillGrowing()) {
        askers.get(index).growing().add(steps);
      }
    }
    return true;
  }

  private static SizingRow row(PlanInput input, Question question, Target target) {
    PoolKey pool = input.pools().key();
    Scenario scenario = question.unlimited().scenario();
    CapacitySearch search = question.search();
    OptionalLong least = search.least(Tally.Spread::all);
    return new SizingRow(
        pool.trace(),
        pool.pool(),
        scenario.label(),
        scenario.policy(input.options().policy()).toString(),
        question.unlimited().holds(),
        target.typed(),
        gpus(least, target),
        gpus(search.least(Tally.Spread::low), target),
        gpus(search.least(Tally.Spread::high), target),
        target.group(),
        search.withoutQueue().all(),
        (double) question.largestJob() / JobRow.MILLI,
        least.stream().anyMatch(question.growing()::contains));
  }

  private static Stream<SizingCurveRow> curve(PoolKey pool, Question question, Target target) {
    return question.search().tried().entrySet().stream()
        .map(
            tried ->
                new SizingCurveRow(
                    pool.trace(),
                    pool.pool(),
                    question.unlimited().scenario().label(),
                    question.unlimited().holds(),
                    (double) (tried.getKey() * target.stepMilliGpus()) / JobRow.MILLI,
                    tried.getValue().all(),
                    tried.getValue().low(),
                    tried.getValue().high()));
  }

  private static @Nullable Double gpus(OptionalLong steps, Target target) {
    return steps.isEmpty()
        ? null
        : (double) (steps.getAsLong() * target.stepMilliGpus()) / JobRow.MILLI;
  }
}
