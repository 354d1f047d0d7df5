package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.nodes.Hardware;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sizes each scenario for a target. The searches go side by side, so that each round is one Spark
 * job.
 */
record Sizing(List<SizingRow> rows, List<SizingCurveRow> curve, List<Trial> answers) {
  static final Sizing NONE = new Sizing(List.of(), List.of(), List.of());

  /**
   * A policy that misses the target at so many times the expected need, and at so many GPUs, does
   * so for its own reasons.
   */
  private static final long MOST_TIMES_THE_GUESS = 16;

  private static final long MOST_MILLI_GPUS = 100_000 * JobRow.MILLI;

  /**
   * Steps below the answer are tried for as long as that replays about so many jobs, within these
   * bounds.
   */
  private static final long JOBS_BELOW_THE_ANSWER = 1_000_000;

  private static final int FEWEST_STEPS_BELOW = 2;
  private static final int MOST_STEPS_BELOW = 64;

  /**
   * The capacities that may be tried, in thousandths of a GPU: an offset and a whole number of
   * steps.
   */
  private record Steps(long offset, long step) {
    /** Without a stated step, whole nodes are added to the pool's own or taken from them. */
    static Steps of(Target target, Hardware hardware, long today) {
      if (target.stepMilliGpus() != null) {
        return new Steps(0, target.stepMilliGpus());
      }
      return hardware
          .usualNode()
          .map(node -> node.gpus() * JobRow.MILLI)
          .map(
              size ->
                  new Steps((today + JobRow.MILLI - 1) / JobRow.MILLI * JobRow.MILLI % size, size))
          .orElse(new Steps(0, JobRow.MILLI));
    }

    long capacity(long steps) {
      return offset + steps * step;
    }

    /** The fewest steps that give so much. */
    long holding(long milliGpus) {
      return Math.max(0, milliGpus - offset + step - 1) / step;
    }

    @Nullable Double gpus(OptionalLong steps) {
      return steps.isEmpty() ? null : (double) capacity(steps.getAsLong()) / JobRow.MILLI;
    }
  }

  /**
   * The search for one scenario under one model.
   *
   * @param miss the factor by which the range of each delay is widened
   */
  private record Question(
      Trial unlimited,
      double miss,
      Steps steps,
      long largestJob,
      CapacitySearch search,
      Set<Long> growing) {}

  static Sizing of(PlanTasks tasks, LogFacts facts, Calibration calibration, Target target) {
    PlanInput input = tasks.input();
    List<Trial> unlimited =
        Scenario.combine(input.options().changes()).stream()
            .map(Scenario::withoutCapacity)
            .distinct()
            .flatMap(
                scenario ->
                    calibration.bases().stream()
                        .map(basis -> new Trial(scenario, basis, Trial.UNLIMITED)))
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
                        trial.holds() == Holds.KEEP
                            ? calibration
                                .checks()
                                .miss(facts.judgedAs(target.group(), input, trial.scenario()))
                            : 1,
                        requireNonNull(floors.next().get(target.group()))))
            .toList();
    while (runRound(tasks, questions, target)) {
      // Each round narrows every search that is still open.
    }
    PoolKey pool = input.pools().key();
    return new Sizing(
        questions.stream().map(question -> row(input, question, target)).toList(),
        questions.stream().flatMap(question -> curve(pool, question)).toList(),
        questions.stream().flatMap(question -> answer(question, target)).toList());
  }

  /**
   * The scenario at the capacity that meets the target, named for that target; none if no capacity
   * does.
   */
  private static Stream<Trial> answer(Question question, Target target) {
    Trial asked = question.unlimited();
    return question.search().least(Tally.Spread::all).stream()
        .map(question.steps()::capacity)
        .mapToObj(
            capacity ->
                new Trial(
                    asked
                        .scenario()
                        .plus(new Change.Capacity("target " + target.typed(), capacity)),
                    asked.basis(),
                    capacity));
  }

  private static Question question(
      PlanInput input,
      LogFacts facts,
      Target target,
      Trial trial,
      double miss,
      Tally.Figures floor) {
    Scenario scenario = trial.scenario();
    long today = input.pools().capacity(scenario);
    Steps steps = Steps.of(target, input.hardware(input.pools().in(scenario), scenario), today);
    long largest = facts.largestJob(input, scenario);
    long fewest = steps.holding(largest);
    long guess = Math.max(fewest, steps.holding(Math.round(scenario.growth() * (double) today)));
    long affordable = JOBS_BELOW_THE_ANSWER / (facts.jobs() * floor.draws());
    return new Question(
        trial,
        miss,
        steps,
        largest,
        new CapacitySearch(
            target.seconds(),
            floor.of(target.statistic()).widened(miss),
            fewest,
            guess,
            Math.max(MOST_TIMES_THE_GUESS * guess, steps.holding(MOST_MILLI_GPUS)),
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
                question.unlimited().basis(),
                question.steps().capacity(steps)));
      }
    }
    if (trials.isEmpty()) {
      return false;
    }
    List<Map<JobGroup, Tally.Figures>> results = tasks.run(trials, List.of(target.group()));
    for (int index = 0; index < trials.size(); index++) {
      long steps = askers.get(index).steps().holding(trials.get(index).capacity());
      Tally.Figures figures = requireNonNull(results.get(index).get(target.group()));
      askers
          .get(index)
          .search()
          .record(steps, figures.of(target.statistic()).widened(askers.get(index).miss()));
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
    boolean stepIsNode =
        target.stepMilliGpus() == null
            && !input.hardware(input.pools().in(scenario), scenario).nodes().isEmpty();
    long today =
        question
            .steps()
            .holding(
                input.pools().in(scenario).stream().mapToLong(PoolRow::capacityMilliGpus).sum());
    Function<OptionalLong, @Nullable Long> toBuy =
        steps -> stepIsNode && steps.isPresent() ? steps.getAsLong() - today : null;
    return new SizingRow(
        pool.trace(),
        pool.pool(),
        scenario.label(),
        question.unlimited().policy().toString(),
        question.unlimited().holds(),
        target.typed(),
        question.steps().gpus(least),
        question.steps().gpus(search.least(Tally.Spread::low)),
        question.steps().gpus(search.least(Tally.Spread::high)),
        target.group(),
        search.withoutQueue().all(),
        (double) question.largestJob() / JobRow.MILLI,
        least.stream().anyMatch(question.growing()::contains),
        (double) question.steps().step() / JobRow.MILLI,
        stepIsNode,
        toBuy.apply(least),
        toBuy.apply(search.least(Tally.Spread::low)),
        toBuy.apply(search.least(Tally.Spread::high)));
  }

  private static Stream<SizingCurveRow> curve(PoolKey pool, Question question) {
    return question.search().tried().entrySet().stream()
        .map(
            tried ->
                new SizingCurveRow(
                    pool.trace(),
                    pool.pool(),
                    question.unlimited().scenario().label(),
                    question.unlimited().holds(),
                    (double) question.steps().capacity(tried.getKey()) / JobRow.MILLI,
                    tried.getValue().all(),
                    tried.getValue().low(),
                    tried.getValue().high()));
  }
}
