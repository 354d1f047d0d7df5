package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.IntList;
import dev.headroom.simulation.engine.Jobs;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.engine.Preemptor;
import java.util.stream.Stream;

/**
 * ServerFilling and its variants. Takes the shortest prefix of the jobs, in order, whose needs
 * reach the capacity, and runs it in falling need, skipping what does not fit. Where the capacity
 * and all needs are powers of two, that fills the pool.
 *
 * <p>The prefix is kept from one decision to the next, as an ordered list for each need.
 */
final class FillingPolicy implements Policy {
  /** From the oldest jobs (Grosof, Harchol-Balter and Scheller-Wolf, QUESTA 2022). */
  static final PolicyType SERVER_FILLING = type("server-filling", Order.ARRIVAL);

  /**
   * From the jobs with the least remaining time x need (Grosof, Scully, Harchol-Balter and
   * Scheller-Wolf, POMACS 2022).
   */
  static final PolicyType SERVER_FILLING_SRPT = type("server-filling-srpt", Order.REMAINING_WORK);

  /**
   * From the jobs with the least remaining time. The research notes ran this under the name
   * ServerFilling-SRPT.
   */
  static final PolicyType SERVER_FILLING_DURATION =
      type("server-filling-duration", Order.REMAINING_TIME);

  private static final int NO_JOB = -1;

  private final Engine engine;
  private final Jobs jobs;
  private final Order order;
  private final WaitingJobs outside;
  private final IntList[] prefix;
  private final ClassSet inPrefix;
  private final int[] runningCount;
  private final IntList toStart = new IntList();
  private long prefixNeed;

  /**
   * Whether the prefix is known to be a front of the order that needs all of its members. Only the
   * order of arrival keeps it so, since there a job never comes ahead of another.
   */
  private boolean isFront;

  /** Whether the members of the prefix have changed since the last decision. */
  private boolean changed;

  FillingPolicy(Engine engine, Order order) {
    this.engine = engine;
    this.order = order;
    jobs = engine.jobs();
    outside = new WaitingJobs(engine, order);
    prefix = Stream.generate(IntList::new).limit(engine.sizeClasses()).toArray(IntList[]::new);
    inPrefix = new ClassSet(prefix.length);
    runningCount = new int[prefix.length];
  }

  private static PolicyType type(String name, Order order) {
    return PolicyType.of(
        name,
        order,
        (engine, own) ->
            Preemptor.needsMoreThanCounting(engine)
                ? new LimitedFillingPolicy(engine, own)
                : new FillingPolicy(engine, own),
        PolicyType.Trait.PREEMPTS,
        PolicyType.Trait.FILLS_POWERS_OF_TWO);
  }

  @Override
  public void admit(int job) {
    boolean isNext = outside.heads() == 0 && prefixNeed < engine.capacity();
    if (jobs.isRunning(job)) {
      runningCount[jobs.sizeClass(job)]++;
      isFront &= isNext;
      enter(job);
    } else if (isNext) {
      enter(job);
    } else {
      outside.add(job);
    }
  }

  @Override
  public void release(int job) {
    int sizeClass = jobs.sizeClass(job);
    runningCount[sizeClass]--;
    prefix[sizeClass].remove(job);
    left(sizeClass);
  }

  @Override
  public void decide() {
    if (order != Order.ARRIVAL && !engine.remainingTimesAreSteady()) {
      restoreOrder();
    }
    boolean wasFront = isFront;
    if (isFront) {
      while (prefixNeed < engine.capacity() && outside.heads() > 0) {
        enter(outside.remove(0));
      }
      if (!changed) {
        return;
      }
    } else {
      updatePrefix();
      isFront = order == Order.ARRIVAL;
    }
    changed = false;
    long room = engine.capacity();
    for (int c = inPrefix.before(prefix.length); c != ClassSet.NONE; c = inPrefix.before(c)) {
      long need = engine.classNeed(c);
      int members = prefix[c].size();
      int fitting = members * need <= room ? members : (int) (room / need);
      room -= fitting * need;
      runFirst(c, fitting, wasFront);
    }
    for (int index = 0; index < toStart.size(); index++) {
      startIfPlaced(toStart.get(index));
    }
    toStart.clear();
  }

  @Override
  public long key(int job) {
    return order.key(engine, job);
  }

  /**
   * On nodes, a job that fits by count may find no place. Those that run are then not the first of
   * their class.
   */
  private void startIfPlaced(int job) {
    if (engine.fits(job)) {
      engine.start(job);
    } else {
      runningCount[jobs.sizeClass(job)]--;
      isFront = false;
    }
  }

  /** Estimates that run out and restart costs can reorder the jobs of one need. */
  private void restoreOrder() {
    for (int c = inPrefix.first(); c != ClassSet.NONE; c = inPrefix.after(c)) {
      for (int index = 1; index < prefix[c].size(); index++) {
        sink(prefix[c], index);
      }
    }
  }

  private void updatePrefix() {
    while (true) {
      int last = prefixNeed < engine.capacity() ? NO_JOB : lastOfPrefix();
      if (last != NO_JOB && prefixNeed - engine.need(last) >= engine.capacity()) {
        drop(last);
        continue;
      }
      int next = outside.firstWithin(engine.capacity(), 0);
      if (next == WaitingJobs.NONE
          || (last != NO_JOB && !outside.isBefore(next, order.key(engine, last), last))) {
        return;
      }
      enter(outside.remove(next));
    }
  }

  private int lastOfPrefix() {
    int last = NO_JOB;
    for (int c = inPrefix.first(); c != ClassSet.NONE; c = inPrefix.after(c)) {
      if (last == NO_JOB || order.isBefore(engine, last, prefix[c].last())) {
        last = prefix[c].last();
      }
    }
    return last;
  }

  /**
   * Has the first so many members of a class run, and the rest wait. Takes whether those that run
   * now are known to be the first ones too.
   */
  private void runFirst(int sizeClass, int count, boolean runningAreFirst) {
    IntList members = prefix[sizeClass];
    if (runningCount[sizeClass] == count && (count == 0 || count == members.size())) {
      return;
    }

    int from = runningAreFirst ? Math.min(count, runningCount[sizeClass]) : 0;
    int to = runningAreFirst ? Math.max(count, runningCount[sizeClass]) : members.size();
    for (int index = from; index < to; index++) {
      int job = members.get(index);
      if (index < count && !jobs.isRunning(job)) {
        toStart.add(job);
      } else if (index >= count && jobs.isRunning(job)) {
        engine.preempt(job);
      }
    }
    runningCount[sizeClass] = count;
  }

  private void enter(int job) {
    int sizeClass = jobs.sizeClass(job);
    prefix[sizeClass].add(job);
    if (!isFront) {
      sink(prefix[sizeClass], prefix[sizeClass].size() - 1);
    }
    inPrefix.add(sizeClass);
    prefixNeed += engine.need(job);
    changed = true;
  }

  /**
   * Takes the last job out of the prefix. The jobs before it suffice, so it will not be back now.
   */
  private void drop(int job) {
    int sizeClass = jobs.sizeClass(job);
    prefix[sizeClass].removeLast();
    left(sizeClass);
    if (jobs.isRunning(job)) {
      runningCount[sizeClass]--;
      engine.preempt(job);
    }
    outside.add(job);
  }

  private void left(int sizeClass) {
    prefixNeed -= engine.classNeed(sizeClass);
    changed = true;
    if (prefix[sizeClass].size() == 0) {
      inPrefix.remove(sizeClass);
    }
  }

  /** Moves the job at an index towards the front until it is in order. */
  private void sink(IntList members, int from) {
    int job = members.get(from);
    int index = from;
    for (; index > 0 && order.isBefore(engine, job, members.get(index - 1)); index--) {
      members.set(index, members.get(index - 1));
    }
    members.set(index, job);
  }
}
