package dev.headroom.bridge.advise;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.plan.Forecaster;
import dev.headroom.bridge.plan.PlanOptions;
import dev.headroom.bridge.plan.Repeat;
import dev.headroom.bridge.plan.Scenario;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Spends a budget of replays: a few on each step of each knob, a few on pairs of the most promising
 * knobs, and then as many on each would-be advice as today had.
 */
final class Search {

  private static final int MOST_REPEATS = 8;
  private static final int FEWEST_REPEATS = 3;
  private static final int KNOBS_TO_PAIR = 3;

  /**
   * The shares of the budget that may be spent once single knobs, and once pairs, have been tried.
   */
  private static final double AFTER_SINGLES = 0.5;

  private static final double AFTER_PAIRS = 0.7;

  /** The usual budget replays about this many jobs, within the bounds below. */
  private static final long JOBS_IN_A_BUDGET = 8_000_000;

  private static final long LEAST_USUAL_BUDGET = 60;
  private static final long MOST_USUAL_BUDGET = 1_000;

  private final Forecaster forecaster;
  private final DoubleConsumer progress;
  private final int budget;
  private final int repeats;
  private final List<Knob> knobs = new ArrayList<>();
  private final Map<Step, List<Repeat>> replays = new LinkedHashMap<>();
  private final Set<Step> impossible = new HashSet<>();
  private final Judge judge;
  private int spent;
  private int expected;
  private long untried;

  /**
   * Replays today. Takes the pool whose jobs are to gain, or null for all, and what to tell the
   * share that is done.
   */
  Search(
      Forecaster forecaster,
      Causes causes,
      @Nullable String pool,
      AdviseOptions options,
      DoubleConsumer progress)
      throws IOException {
    this.forecaster = forecaster;
    this.progress = progress;
    long jobs = forecaster.pools().members().stream().mapToLong(PoolRow::jobs).sum();
    budget =
        Objects.requireNonNullElse(
            options.budget(),
            (int)
                Math.max(LEAST_USUAL_BUDGET, Math.min(MOST_USUAL_BUDGET, JOBS_IN_A_BUDGET / jobs)));
    repeats = Math.max(FEWEST_REPEATS, Math.min(MOST_REPEATS, budget / 20));
    List<Forecaster.Order> today =
        IntStream.range(0, repeats)
            .mapToObj(repeat -> new Forecaster.Order(Scenario.TODAY, repeat))
            .toList();
    judge =
        new Judge(
            forecaster.replay(today, done -> {}).stream().map(Optional::orElseThrow).toList(),
            replays,
            causes,
            forecaster.pools().guests(),
            pool,
            options.maxLoss());
    spent = repeats;
  }

  /** It knows of every replay so far. */
  Judge judge() {
    return judge;
  }

  int spent() {
    return spent;
  }

  /** How many steps of the given knobs the budget left no replay for. */
  long untried() {
    return untried;
  }

  /**
   * The advice for each goal, the best first. Takes the knobs in the order in which they follow
   * from the causes.
   */
  Map<Goal, List<Step>> run(List<Knob> given, List<Goal> goals) throws IOException {
    knobs.addAll(given);
    List<Step> singles = steps(knobs);
    int each =
        Math.max(
            1,
            Math.min(
                repeats, (int) (AFTER_SINGLES * budget - spent) / Math.max(1, singles.size())));
    expected = Math.min(budget, spent + 2 * each * singles.size());
    replay(singles, each, AFTER_SINGLES * budget);
    untried =
        singles.stream()
            .filter(step -> !replays.containsKey(step) && !impossible.contains(step))
            .count();
    List<Knob> pairs = pairs(goals);
    knobs.addAll(pairs);
    replay(steps(pairs), each, AFTER_PAIRS * budget);
    // More repeats can change the choice, and what is chosen then needs its own.
    for (int before = 0; before < spent; ) {
      before = spent;
      replay(bestFirst(advice(goals, knobs)), repeats, budget);
    }
    return advice(
        goals,
        knobs.stream()
            .map(
                knob ->
                    knob.keeping(step -> replays.getOrDefault(step, List.of()).size() == repeats))
            .toList());
  }

  private Map<Goal, List<Step>> advice(List<Goal> goals, List<Knob> among) {
    Map<Goal, List<Step>> advice = new EnumMap<>(Goal.class);
    goals.forEach(goal -> advice.put(goal, judge.advice(goal, among)));
    return advice;
  }

  private List<Knob> pairs(List<Goal> goals) {
    Map<Set<Knob>, Knob> pairs = new LinkedHashMap<>();
    for (Goal goal : goals) {
      List<Knob> best =
          knobs.stream()
              .filter(
                  knob -> knob.isFree() && knob.parts().isEmpty() && judge.promise(goal, knob) > 0)
              .sorted(Comparator.comparingDouble(knob -> -judge.promise(goal, knob)))
              .limit(KNOBS_TO_PAIR)
              .toList();
      for (int second = 1; second < best.size(); second++) {
        for (Knob first : best.subList(0, second)) {
          pairs.putIfAbsent(Set.of(first, best.get(second)), Knob.pair(first, best.get(second)));
        }
      }
    }
    knobs.forEach(knob -> pairs.remove(Set.copyOf(knob.parts())));
    return List.copyOf(pairs.values());
  }

  /**
   * Brings steps up to a number of repeats, in their order, for as long as no more than a number of
   * replays are spent.
   */
  private void replay(List<Step> steps, int wanted, double most) throws IOException {
    List<Step> owners = new ArrayList<>();
    List<Forecaster.Order> orders = new ArrayList<>();
    for (Step step : steps.subList(0, Math.min(steps.size(), PlanOptions.MOST_SCENARIOS))) {
      int present = replays.getOrDefault(step, List.of()).size();
      if (spent + orders.size() + wanted - present <= most) {
        for (int repeat = present; repeat < wanted; repeat++) {
          owners.add(step);
          orders.add(new Forecaster.Order(step.scenario(), repeat));
        }
      }
    }
    expected = Math.max(expected, spent + orders.size());
    List<Optional<Repeat>> results =
        orders.isEmpty()
            ? List.of()
            : forecaster.replay(
                orders, done -> progress.accept((double) (spent + done) / expected));
    spent += orders.size();
    for (int index = 0; index < results.size(); index++) {
      Step step = owners.get(index);
      results
          .get(index)
          .ifPresentOrElse(
              repeat -> replays.computeIfAbsent(step, any -> new ArrayList<>()).add(repeat),
              () -> impossible.add(step));
    }
  }

  /** A short budget tries one step of every knob before a second of any. */
  private static List<Step> steps(List<Knob> some) {
    return inTurns(some.stream().map(Knob::steps).toList());
  }

  private static List<Step> bestFirst(Map<Goal, List<Step>> advice) {
    return inTurns(List.copyOf(advice.values()));
  }

  private static List<Step> inTurns(List<List<Step>> lists) {
    return IntStream.range(0, lists.stream().mapToInt(List::size).max().orElse(0))
        .boxed()
        .flatMap(index -> lists.stream().flatMap(list -> list.stream().skip(index).limit(1)))
        .distinct()
        .toList();
  }
}
