package dev.headroom.simulation.policy;

import static java.util.Objects.requireNonNull;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Holdings;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.engine.Preemptor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A {@link FillingPolicy} where limits or nodes can refuse a job that fits by count. The prefix
 * leaves out each job that would pass a limit together with those before it, and is found anew at
 * every decision.
 */
final class LimitedFillingPolicy implements Policy {
  private final Engine engine;
  private final Order order;
  private final WaitingJobs waiting;

  LimitedFillingPolicy(Engine engine, Order order) {
    this.engine = engine;
    this.order = order;
    waiting = new WaitingJobs(engine, order);
  }

  @Override
  public void admit(int job) {
    if (!engine.jobs().isRunning(job)) {
      waiting.add(job);
    }
  }

  @Override
  public long key(int job) {
    return order.key(engine, job);
  }

  @Override
  public void decide() {
    Deque<Integer> running =
        IntStream.range(0, engine.running().size())
            .mapToObj(engine.running()::job)
            .sorted(
                Comparator.<Integer>comparingLong(this::key)
                    .thenComparingInt(engine.jobs()::number))
            .collect(Collectors.toCollection(ArrayDeque::new));
    List<Integer> prefix = takePrefix(running);
    prefix.sort(Comparator.comparingLong(job -> -engine.need(job)));
    Preemptor preemptor =
        new Preemptor(
            engine,
            prefix.stream().filter(engine.jobs()::isRunning).mapToInt(job -> job).toArray());
    Map<Boolean, List<Integer>> byOutcome =
        prefix.stream().collect(Collectors.partitioningBy(preemptor::runs));
    requireNonNull(byOutcome.get(false)).forEach(this::setBack);
    for (int job : requireNonNull(byOutcome.get(true))) {
      if (!engine.jobs().isRunning(job) && engine.fits(job)) {
        engine.start(job);
      } else if (!engine.jobs().isRunning(job)) {
        waiting.add(job);
      }
    }
  }

  /** Takes the prefix out of the queue, and preempts the running jobs that are not in it. */
  private List<Integer> takePrefix(Deque<Integer> running) {
    Holdings holdings = new Holdings(engine);
    List<Integer> prefix = new ArrayList<>();
    List<Integer> losers = new ArrayList<>();
    long needs = 0;
    for (int rank = 0;
        needs < engine.capacity() && (rank < waiting.heads() || !running.isEmpty()); ) {
      boolean waits =
          rank < waiting.heads()
              && (running.isEmpty()
                  || waiting.isBefore(rank, key(running.element()), running.element()));
      int job = waits ? waiting.job(rank) : running.remove();
      int obstacle = holdings.obstacle(engine.jobs().sizeClass(job));
      if (obstacle == Holdings.NONE || (obstacle == Holdings.OUTAGE && !waits)) {
        holdings.charge(job, 1);
        needs += engine.need(job);
        prefix.add(waits ? waiting.remove(rank) : job);
      } else if (waits) {
        rank++;
      } else {
        losers.add(job);
      }
    }
    losers.addAll(running);
    losers.forEach(this::setBack);
    return prefix;
  }

  private void setBack(int job) {
    if (engine.jobs().isRunning(job)) {
      engine.preempt(job);
    }
    waiting.add(job);
  }
}
