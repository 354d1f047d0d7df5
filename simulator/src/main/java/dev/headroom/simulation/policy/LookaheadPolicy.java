package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Candidate;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Nodes;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.nodes.Forecast;
import dev.headroom.simulation.nodes.GpuPool;
import dev.headroom.simulation.nodes.NodeAllocation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Chooses job and GPUs together. Its candidates are each of the first few waiting jobs on each kind
 * of free GPU (by speed, and warm or cold), and waiting until the next job ends. It takes the best,
 * and chooses again until that is to wait.
 *
 * <p>The objective {@code progress} follows chapter 6 of MrScripty/practical-data-analysis, whose
 * exact score is not published. It cannot see past its horizon, and so takes a warm slow card where
 * a cold fast one would finish sooner.
 */
final class LookaheadPolicy implements Policy {
  private static final String PROGRESS = "progress";
  private static final Setting HORIZON = new Setting("horizon", Setting.Kind.TIME, "16s");
  private static final Setting OBJECTIVE =
      new Setting("objective", Setting.Kind.OBJECTIVE, "completion");
  private static final Setting JOBS = new Setting("jobs", Setting.Kind.COUNT, "4");
  private static final Setting LOAD_WEIGHT =
      new Setting("load-weight", Setting.Kind.WEIGHT, "0.25");
  private static final Setting DELAY_WEIGHT =
      new Setting("delay-weight", Setting.Kind.WEIGHT, "0.25");

  static final PolicyType LOOKAHEAD =
      new PolicyType(
          "lookahead",
          Order.ARRIVAL,
          Set.of(PolicyType.Trait.CHOOSES_GPUS),
          List.of(HORIZON, OBJECTIVE, JOBS, LOAD_WEIGHT, DELAY_WEIGHT),
          LookaheadPolicy::new);

  /**
   * A forecast plans no more of the queue than this, so that a long one does not make each decision
   * slow.
   */
  private static final int MOST_FORECAST = 32;

  /**
   * A candidate with what it is ranked by, least first: its cost, and among equals a second one.
   */
  private record Scored(Candidate candidate, double cost, double tieCost) {}

  private final Engine engine;
  private final Nodes nodes;
  private final GpuPool pool;
  private final long horizon;
  private final boolean byProgress;
  private final int jobsTried;
  private final double loadWeight;
  private final double delayWeight;

  /** In arrival order. */
  private final Set<Integer> waiting = new LinkedHashSet<>();

  private LookaheadPolicy(Engine engine, Settings settings) {
    nodes = engine.nodes().orElseThrow();
    this.engine = engine;
    pool = nodes.pool();
    horizon = Math.max(1, settings.ticks(HORIZON));
    byProgress = settings.text(OBJECTIVE).equals(PROGRESS);
    jobsTried = settings.count(JOBS);
    loadWeight = settings.weight(LOAD_WEIGHT);
    delayWeight = settings.weight(DELAY_WEIGHT);
  }

  @Override
  public void admit(int job) {
    if (!engine.jobs().isRunning(job)) {
      waiting.add(job);
    }
  }

  @Override
  public void decide() {
    for (List<Candidate> candidates = candidates();
        !candidates.isEmpty();
        candidates = candidates()) {
      engine.listener().considered(engine, candidates);
      Candidate best = candidates.get(0);
      if (best.allocation() == null) {
        return;
      }
      nodes.start(best.job(), best.allocation().gpus());
      waiting.remove(best.job());
    }
  }

  /**
   * The best first. A tie goes to the older job and the faster card, and waiting loses it. None if
   * no job can start.
   */
  private List<Candidate> candidates() {
    List<Integer> queue =
        waiting.stream()
            .filter(job -> !engine.isAtLimit(engine.jobs().sizeClass(job)))
            .limit(Math.max(jobsTried, MOST_FORECAST))
            .toList();
    List<Candidate> starts =
        queue.stream()
            .limit(jobsTried)
            .filter(job -> engine.hasRoom(engine.jobs().sizeClass(job)))
            .flatMap(job -> places(job).map(allocation -> new Candidate(job, allocation, 0)))
            .toList();
    if (starts.isEmpty()) {
      return starts;
    }
    List<Candidate> all = new ArrayList<>(starts);
    if (engine.running().size() > 0) {
      all.add(new Candidate(queue.get(0), null, 0));
    }
    Forecast inHand = nodes.forecast();
    return all.stream()
        .map(
            candidate ->
                byProgress ? progress(candidate) : completion(candidate, inHand.copy(), queue))
        .sorted(Comparator.comparingDouble(Scored::cost).thenComparingDouble(Scored::tieCost))
        .map(Scored::candidate)
        .toList();
  }

  /**
   * One for each kind of free GPU that can hold the job alone, or else what the placement rule
   * offers.
   */
  private Stream<NodeAllocation> places(int job) {
    List<int[]> places = nodes.choicesByKind(job);
    return (places.isEmpty() ? List.of(nodes.offer(job)) : places)
        .stream().map(gpus -> nodes.foresee(job, gpus, engine.estimatedRemaining(job)));
  }

  /**
   * The share of the job's work that is done within the horizon, less the weighted shares of the
   * horizon that go to loading and waiting. Waiting is for the GPUs of the next job to end.
   */
  private Scored progress(Candidate candidate) {
    int job = candidate.job();
    long delay = 0;
    NodeAllocation allocation = candidate.allocation();
    if (allocation == null) {
      delay = Math.min(horizon, nodes.predictedTimeLeft(nextToEnd()));
      allocation =
          nodes.foresee(job, nodes.allocation(nextToEnd()).gpus(), engine.estimatedRemaining(job));
    }
    long end = allocation.start() + horizon - delay;
    boolean fits = allocation.gpus().length >= pool.gpusOf(engine.need(job));
    double done =
        !fits
            ? 0
            : allocation.compute() == 0
                ? 1
                : (double) allocation.computedBy(end) / (double) allocation.compute();
    double score =
        done
            - (loadWeight * (double) allocation.loadedBy(end) + delayWeight * (double) delay)
                / (double) horizon;
    return new Scored(new Candidate(job, candidate.allocation(), score), -score, 0);
  }

  /**
   * The time until all jobs in hand have ended, in seconds. One long job can hide every difference
   * in that, so the sum of their ends breaks a tie.
   */
  private Scored completion(Candidate candidate, Forecast forecast, List<Integer> queue) {
    NodeAllocation allocation = candidate.allocation();
    DoubleSummaryStatistics ends = new DoubleSummaryStatistics();
    for (int index = 0; index < engine.running().size(); index++) {
      ends.accept((double) nodes.predictedTimeLeft(engine.running().job(index)));
    }
    if (allocation == null) {
      forecast.pauseUntil(nodes.predictedTimeLeft(nextToEnd()));
    } else {
      forecast.run(allocation.gpus(), allocation.length(), nodes.model(candidate.job()));
      ends.accept((double) allocation.length());
    }
    for (int job : queue) {
      if (allocation == null || job != candidate.job()) {
        ends.accept(
            (double)
                forecast.add(
                    pool.gpusOf(engine.need(job)),
                    engine.estimatedRemaining(job),
                    nodes.model(job)));
      }
    }
    return new Scored(
        new Candidate(
            candidate.job(), allocation, ends.getMax() / engine.source().units().ticksPerSecond()),
        ends.getMax(),
        ends.getSum());
  }

  private int nextToEnd() {
    return engine.running().job(engine.running().size() - 1);
  }
}
