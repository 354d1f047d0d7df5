package dev.headroom.bridge.advise;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.queue.Reason;
import dev.headroom.bridge.plan.Repeat;
import dev.headroom.bridge.replay.JobGroup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says which of the changes that were replayed are advice, and in what order. It chooses by the
 * gain in the log's first two thirds , which leaves the last third to confirm it.
 *
 * @param replays of each step that has had any
 * @param guests the pools whose jobs can all be preempted
 * @param pool whose jobs are to gain; null for those of all pools
 * @param maxLoss as in {@link AdviseOptions}
 */
record Judge(
    List<Repeat> today,
    Map<Step, List<Repeat>> replays,
    Causes causes,
    Set<String> guests,
    @Nullable String pool,
    @Nullable Double maxLoss) {

  private static final int MOST_ADVICE = 5;
  private static final long FEWEST_TO_CHOOSE_BY = 3;
  private static final double USUAL_MAX_LOSS = 1;

  /** A period is quiet if its jobs wait less than this share of what the other's do. */
  private static final double QUIET = 0.1;

  /** A milder or more direct change is preferred if it has this share of another's gain. */
  private static final double NEARLY = 0.8;

  /**
   * A pair is advised only if it leaves at most this share of the wait that its better half leaves.
   */
  private static final double LEFT_BY_A_PAIR = 0.75;

  /** The bounds of {@link #leastShareOfTheBest}. */
  private static final double LOWEST_BAR = 0.2;

  private static final double HIGHEST_BAR = 0.6;

  /**
   * On the jobs by which advice is chosen: those of the first two thirds, or all where the waiting
   * began only after those.
   */
  private Effect forChoice(Goal goal, List<Repeat> changed) {
    return beganLate(goal) ? whole(goal.jobs(), changed) : early(goal, changed);
  }

  private boolean beganLate(Goal goal) {
    Effect early = early(goal, today);
    return early.jobs() < FEWEST_TO_CHOOSE_BY
        || early.before() < Math.max(2 * early.least(), QUIET * late(goal, today).before());
  }

  private Effect early(Goal goal, List<Repeat> changed) {
    return Effect.of(today, changed, goal.jobs(), sum -> isOfPool(sum) && !sum.isLate());
  }

  Effect late(Goal goal, List<Repeat> changed) {
    return Effect.of(today, changed, goal.jobs(), sum -> isOfPool(sum) && sum.isLate());
  }

  Effect whole(JobGroup jobs, List<Repeat> changed) {
    return Effect.of(today, changed, jobs, this::isOfPool);
  }

  boolean hasJobsToChooseBy(Goal goal) {
    return whole(goal.jobs(), today).jobs() >= FEWEST_TO_CHOOSE_BY;
  }

  /** Takes the knobs in the order in which they follow from the causes. */
  List<Step> advice(Goal goal, List<Knob> knobs) {
    Map<Step, Knob> knobOf = new LinkedHashMap<>();
    knobs.forEach(
        knob ->
            choice(goal, knob)
                .filter(step -> beatsItsParts(goal, knob, step))
                .ifPresent(step -> knobOf.putIfAbsent(step, knob)));
    Set<Step> chosen = knobOf.keySet();
    double best =
        chosen.stream()
            .filter(step -> check(goal, step) != Check.NOT_CONFIRMED)
            .mapToDouble(step -> gain(goal, step))
            .max()
            .orElse(0);
    List<Step> rest =
        chosen.stream()
            .filter(step -> gain(goal, step) >= leastShareOfTheBest(goal) * best)
            .filter(
                step ->
                    chosen.stream()
                        .noneMatch(
                            pair ->
                                requireNonNull(knobOf.get(pair)).parts().contains(knobOf.get(step))
                                    && outdoes(goal, pair, step)))
            .collect(Collectors.toCollection(ArrayList::new));
    List<Step> ranked = new ArrayList<>();
    while (!rest.isEmpty()) {
      int tier = rest.stream().mapToInt(step -> tier(goal, step)).min().orElseThrow();
      List<Step> peers = rest.stream().filter(step -> tier(goal, step) == tier).toList();
      // A pair is there because it does far better than its halves, so it goes before them.
      List<Knob> halves =
          peers.stream()
              .flatMap(step -> requireNonNull(knobOf.get(step)).parts().stream())
              .toList();
      Step next =
          firstOfTheBest(
                  goal, peers.stream().filter(step -> !halves.contains(knobOf.get(step))).toList())
              .orElseThrow();
      ranked.add(next);
      rest.remove(next);
    }
    // Free changes leave room for one purchase, which shows what they are worth.
    List<Step> crowding =
        ranked.stream().filter(step -> tier(goal, step) == 0).skip(MOST_ADVICE - 1L).toList();
    return ranked.stream().filter(step -> !crowding.contains(step)).limit(MOST_ADVICE).toList();
  }

  /** Whether a pair leaves no reason to make only one half of it. */
  private boolean outdoes(Goal goal, Step pair, Step half) {
    return tier(goal, pair) <= tier(goal, half)
        && Arrays.stream(Goal.values())
            .allMatch(
                any -> whole(any.jobs(), of(pair)).after() <= whole(any.jobs(), of(half)).after());
  }

  Check check(Goal goal, Step step) {
    Effect late = late(goal, of(step));
    boolean gainsInAll = whole(goal.jobs(), of(step)).isClearGain();
    if (late.jobs() < goal.fewestToConfirm()) {
      return gainsInAll && (late.isWorthwhile() || !late.hasRoomForGain())
          ? Check.TOO_FEW_JOBS
          : Check.NOT_CONFIRMED;
    }
    if (beganLate(goal) || !late.hasRoomForGain()) {
      return gainsInAll ? Check.WAITING_IN_ONE_PERIOD : Check.NOT_CONFIRMED;
    }
    return late.isClearGain() ? Check.CONFIRMED : Check.NOT_CONFIRMED;
  }

  /** The greatest gain of any of its steps, whatever the price. */
  double promise(Goal goal, Knob knob) {
    return tried(knob).mapToDouble(step -> gain(goal, step)).max().orElse(0);
  }

  /** Whether it would be worth making, but for what it costs other jobs. */
  boolean isTooCostly(Goal goal, Step step) {
    return forChoice(goal, of(step)).isClearGain() && !isAffordable(step);
  }

  List<Repeat> of(Step step) {
    return requireNonNull(replays.get(step));
  }

  private Optional<Step> choice(Goal goal, Knob knob) {
    // The step that serves all jobs goes first for the large ones too, so that one knob gets one
    // piece of advice.
    Stream<Step> forAll = goal == Goal.ALL ? Stream.empty() : choice(Goal.ALL, knob).stream();
    return firstOfTheBest(
        goal,
        Stream.concat(forAll, tried(knob))
            .filter(step -> forChoice(goal, of(step)).isWorthwhile() && isAffordable(step))
            .toList());
  }

  private Optional<Step> firstOfTheBest(Goal goal, List<Step> steps) {
    double best = steps.stream().mapToDouble(step -> gain(goal, step)).max().orElse(0);
    return steps.stream().filter(step -> gain(goal, step) >= NEARLY * best).findFirst();
  }

  /**
   * A change that gains far less than the best is not what is wrong. The more of the waiting is for
   * a pool that is simply full, the nearer it has to come.
   */
  private double leastShareOfTheBest(Goal goal) {
    return Math.max(
        LOWEST_BAR,
        Math.min(HIGHEST_BAR, causes.share(goal, row -> row.cause() == Reason.Kind.FULL)));
  }

  private boolean beatsItsParts(Goal goal, Knob knob, Step step) {
    Effect both = forChoice(goal, of(step));
    return knob.parts().stream()
        .flatMap(part -> choice(goal, part).stream())
        .map(half -> forChoice(goal, of(half)).after())
        .allMatch(
            left -> both.after() <= LEFT_BY_A_PAIR * left && left - both.after() >= both.least());
  }

  /** Free changes come before purchases, and both before what the last third did not bear out. */
  private int tier(Goal goal, Step step) {
    return (check(goal, step) == Check.NOT_CONFIRMED ? 2 : 0) + (step.addedGpus() > 0 ? 1 : 0);
  }

  /**
   * By the usual rule, jobs that still wait less than the average job does today have only lost an
   * advantage, and preemptible jobs have no claim.
   */
  private boolean isAffordable(Step step) {
    double usualWait = whole(JobGroup.ALL, today).before();
    return today.get(0).sums().stream()
        .filter(cell -> maxLoss != null || !guests.contains(cell.pool()))
        .map(cell -> Effect.of(today, of(step), cell.band(), sum -> sum.pool().equals(cell.pool())))
        .noneMatch(
            effect ->
                maxLoss == null
                    ? effect.isClearLoss(USUAL_MAX_LOSS) && effect.after() > usualWait
                    : effect.after() > (1 + maxLoss) * effect.before());
  }

  private double gain(Goal goal, Step step) {
    return forChoice(goal, of(step)).gain();
  }

  private Stream<Step> tried(Knob knob) {
    return knob.steps().stream().filter(replays::containsKey);
  }

  private boolean isOfPool(Repeat.Sum sum) {
    return pool == null || sum.pool().equals(pool);
  }
}
