package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Nodes;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.engine.RunningOrder;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * EASY backfilling. Jobs start in arrival order. The first blocked job gets a reservation at the
 * earliest time that the estimates allow. A later job starts if it fits now and either ends by that
 * time, or fits in the GPUs that will be spare then, which it uses up.
 */
final class EasyPolicy implements Policy {
  private static final Setting ORDER =
      new Setting(EasyOrder.KEY, Setting.Kind.EASY_ORDER, EasyOrder.ARRIVAL.toString());

  /** Lifka, JSSPP 1995. */
  static final PolicyType EASY =
      new PolicyType("easy", Order.ARRIVAL, Set.of(), List.of(ORDER), EasyPolicy::create);

  private final Engine engine;
  private final BackfillQueue[] queues;
  private final ClassSet occupied;

  /** While deciding: the time from now until the reservation. */
  private long untilReservation;

  /** While deciding: the GPUs that the reserved job will leave over. */
  private long spare;

  EasyPolicy(Engine engine) {
    this.engine = engine;
    queues =
        Stream.generate(BackfillQueue::new)
            .limit(engine.sizeClasses())
            .toArray(BackfillQueue[]::new);
    occupied = new ClassSet(queues.length);
  }

  /** This class is the faster form of the usual case: arrival order, where counting is enough. */
  private static Policy create(Engine engine, Settings settings) {
    EasyOrder order = EasyOrder.named(settings.text(ORDER));
    return order != EasyOrder.ARRIVAL || !engine.nodes().map(Nodes::countingIsEnough).orElse(true)
        ? BackfillPolicy.withOneReservation(engine, order.ranking(engine))
        : new EasyPolicy(engine);
  }

  @Override
  public void admit(int job) {
    if (!engine.jobs().isRunning(job)) {
      int sizeClass = engine.jobs().sizeClass(job);
      queues[sizeClass].add(job, engine.estimatedRemaining(job));
      occupied.add(sizeClass);
    }
  }

  @Override
  public void decide() {
    while (someJobFits()) {
      int oldest = classOfOldest();
      if (oldest == ClassSet.NONE) {
        return;
      }
      if (engine.classNeed(oldest) > engine.free()) {
        reserve(engine.classNeed(oldest));
        while (backfillOne()) {
          // Free and spare GPUs only fall, so a job that was passed over stays so.
        }
        return;
      }
      if (!engine.fits(queues[oldest].job(queues[oldest].head()))) {
        return;
      }
      start(oldest, queues[oldest].head());
    }
  }

  private boolean someJobFits() {
    int smallest = occupied.first();
    return smallest != ClassSet.NONE && engine.classNeed(smallest) <= engine.free();
  }

  /** None if every waiting job is capped. */
  private int classOfOldest() {
    int oldest = ClassSet.NONE;
    int oldestNumber = Integer.MAX_VALUE;
    for (int c = occupied.first(); c != ClassSet.NONE; c = occupied.after(c)) {
      int number = number(c, queues[c].head());
      if (number < oldestNumber && !engine.isAtLimit(c)) {
        oldest = c;
        oldestNumber = number;
      }
    }
    return oldest;
  }

  private void reserve(long need) {
    RunningOrder running = engine.running();
    spare = engine.free() - need;
    for (int index = running.size() - 1; index >= 0; index--) {
      long remaining = running.remaining(index, engine.now());
      if (spare >= 0 && remaining > untilReservation) {
        break;
      }
      untilReservation = remaining;
      spare += engine.need(running.job(index));
    }
  }

  private boolean backfillOne() {
    int bestClass = ClassSet.NONE;
    int bestPosition = BackfillQueue.NONE;
    int bestNumber = Integer.MAX_VALUE;
    for (int c = occupied.first();
        c != ClassSet.NONE && engine.classNeed(c) <= engine.free();
        c = occupied.after(c)) {
      int position =
          engine.classNeed(c) <= spare ? queues[c].head() : queues[c].firstWithin(untilReservation);
      if (position != BackfillQueue.NONE
          && number(c, position) < bestNumber
          && !engine.isAtLimit(c)) {
        bestClass = c;
        bestPosition = position;
        bestNumber = number(c, position);
      }
    }
    if (bestClass == ClassSet.NONE || !engine.fits(queues[bestClass].job(bestPosition))) {
      return false;
    }
    if (engine.estimatedRemaining(queues[bestClass].job(bestPosition)) > untilReservation) {
      spare -= engine.classNeed(bestClass);
    }
    start(bestClass, bestPosition);
    return true;
  }

  private int number(int sizeClass, int position) {
    return engine.jobs().number(queues[sizeClass].job(position));
  }

  private void start(int sizeClass, int position) {
    engine.start(queues[sizeClass].remove(position));
    if (queues[sizeClass].isEmpty()) {
      occupied.remove(sizeClass);
    }
  }
}
