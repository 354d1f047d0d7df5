package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.replay.Holds;
import dev.headroom.simulation.policy.EasyOrder;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.PolicyType;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Finds the model whose replay fits the recorded waits best.
 *
 * <p>A scheduler that is too harsh and a stretch that is too long look alike, so neither is chosen
 * alone. Every scheduler is tried unstretched, and at the stretch that suits the first of them. The
 * best few are then tried at the stretches next to their own.
 */
final class ModelSearch {
  /** What clusters commonly run, the commonest first. */
  static final List<PolicySpec> CANDIDATES =
      Stream.concat(
              Arrays.stream(EasyOrder.values()).map(EasyOrder::policy),
              Stream.of("conservative", "first-fit", "fcfs").map(PolicySpec::parse))
          .toList();

  private static final List<Double> STRETCHES = List.of(0.9, 0.95, 1.0, 1.05, 1.1, 1.15, 1.2, 1.3);

  private static final int FINALISTS = 3;

  /** A simpler model is preferred unless its loss is over this many times the least. */
  private static final double NEARLY_AS_GOOD = 1.03;

  /**
   * A scheduler that plans for every waiting job takes minutes where queues are longer than this on
   * average, and real ones give up before that.
   */
  private static final double LONGEST_PLANNED_QUEUE = 500;

  private final List<PolicySpec> policies;
  private final List<Double> stretches;
  private final double goodEnough;
  private final Function<List<Model>, List<LogMatch>> replay;
  private final Map<Model, LogMatch> tried = new LinkedHashMap<>();

  /**
   * Searches share their replays.
   *
   * @param load that of the log. No stretch takes it past 1, since the real pool did the work.
   * @param goodEnough a loss at which the first model is taken as it is
   * @param replay replays several models at once
   */
  ModelSearch(
      List<PolicySpec> policies,
      double load,
      double goodEnough,
      Function<List<Model>, List<LogMatch>> replay) {
    this.goodEnough = goodEnough;
    this.policies = policies;
    this.replay = replay;
    stretches = STRETCHES.stream().filter(stretch -> stretch <= 1 || stretch * load < 1).toList();
  }

  Collection<LogMatch> tried() {
    return tried.values();
  }

  /**
   * The best model by one loss, and after it those that the log cannot tell from it. What was tried
   * for another loss plays no part.
   */
  List<LogMatch> best(Function<LogMatch, Loss> lossOf) {
    ToDoubleFunction<LogMatch> loss = match -> lossOf.apply(match).mean();
    Model usual = new Model(policies.get(0), 1, Holds.KEEP);
    List<LogMatch> first = match(Stream.of(usual));
    if (loss.applyAsDouble(first.get(0)) <= goodEnough) {
      return first;
    }
    Set<LogMatch> seen = new LinkedHashSet<>(match(stretches.stream().map(usual::stretched)));
    Model suited = choose(seen, loss).model();
    seen.addAll(match(Stream.of(usual, suited).flatMap(this::withEachScheduler)));
    for (int before = 0; before < seen.size(); ) {
      before = seen.size();
      Stream<LogMatch> finalists =
          seen.stream().sorted(Comparator.comparingDouble(loss)).limit(FINALISTS);
      seen.addAll(match(finalists.map(LogMatch::model).flatMap(this::neighbours)));
    }
    LogMatch best = choose(seen, loss);
    return Stream.concat(
            Stream.of(best),
            seen.stream().filter(match -> lossOf.apply(match).ties(lossOf.apply(best))))
        .distinct()
        .toList();
  }

  private Stream<Model> withEachScheduler(Model model) {
    boolean isShort = requireNonNull(tried.get(model)).meanQueue() <= LONGEST_PLANNED_QUEUE;
    return policies.stream()
        .filter(policy -> isShort || !policy.has(PolicyType.Trait.PLANS_BY_LIMITS))
        .map(policy -> new Model(policy, model.stretch(), model.holds()));
  }

  private Stream<Model> neighbours(Model model) {
    int own = stretches.indexOf(model.stretch());
    return stretches.subList(Math.max(0, own - 1), Math.min(stretches.size(), own + 2)).stream()
        .map(model::stretched);
  }

  /** Of the models that fit nearly best, the least stretched, and then the commonest scheduler. */
  private LogMatch choose(Collection<LogMatch> matches, ToDoubleFunction<LogMatch> loss) {
    double bar = NEARLY_AS_GOOD * matches.stream().mapToDouble(loss).min().orElseThrow();
    return matches.stream()
        .filter(match -> loss.applyAsDouble(match) <= bar)
        .min(
            Comparator.<LogMatch>comparingDouble(match -> Math.abs(match.model().stretch() - 1))
                .thenComparingInt(match -> policies.indexOf(match.model().policy())))
        .orElseThrow();
  }

  private List<LogMatch> match(Stream<Model> models) {
    List<Model> wanted = models.distinct().toList();
    replay
        .apply(wanted.stream().filter(model -> !tried.containsKey(model)).toList())
        .forEach(match -> tried.put(match.model(), match));
    return wanted.stream().map(model -> requireNonNull(tried.get(model))).toList();
  }
}
