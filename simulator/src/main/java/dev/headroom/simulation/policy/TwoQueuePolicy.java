package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.engine.Preemptor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Goes through all jobs in order, and runs each that still fits. A job changes its place in that
 * order once, when it has waited or run for long enough, and the policy then decides again.
 */
final class TwoQueuePolicy implements Policy {
  private static final Setting AFTER = new Setting("after", Setting.Kind.TIME, "24h");
  private static final Setting THRESHOLD = new Setting("threshold", Setting.Kind.GPU_TIME, "1h");

  /**
   * Shortest first, but the jobs that have waited long enough go ahead of the rest, in arrival
   * order. This is ageing, the textbook remedy for starvation, in the form that Tiresias gives it
   * with its starve limit (Gu et al., NSDI 2019).
   */
  static final PolicyType SRPT_AGED = type("srpt-aged", Order.REMAINING_TIME, AFTER, Ageing::new);

  /**
   * Least attained service, as in Tiresias (Gu et al., NSDI 2019) with two queues and no promotion.
   * It needs no estimates.
   */
  static final PolicyType LAS = type("las", Order.ATTAINED_SERVICE, THRESHOLD, Service::new);

  private static final long NEVER = Long.MAX_VALUE;

  /** When a job changes its queue. */
  private interface Rule {
    default long precedence(int job) {
      return 0;
    }

    /**
     * The time until that changes, if the job goes on running or waiting as it does; NEVER if it
     * then does not.
     */
    default long untilChange(int job) {
      return NEVER;
    }
  }

  private record Ageing(Engine engine, long after) implements Rule {
    @Override
    public long precedence(int job) {
      return waited(job) >= after ? Long.MIN_VALUE + engine.jobs().number(job) : 0;
    }

    @Override
    public long untilChange(int job) {
      return engine.jobs().isRunning(job) || waited(job) >= after ? NEVER : after - waited(job);
    }

    private long waited(int job) {
      return engine.now() - engine.jobs().submitTime(job) - engine.timeRun(job);
    }
  }

  /** Holds, for each size class, the time that a job runs before it reaches the threshold. */
  private record Service(Engine engine, long[] allowed) implements Rule {
    /**
     * Takes the threshold in ticks on one GPU. The allowance keeps a fraction of a GPU that no
     * double holds from costing a tick.
     */
    Service(Engine engine, long threshold) {
      this(
          engine,
          IntStream.range(0, engine.sizeClasses())
              .mapToLong(
                  c ->
                      (long)
                          Math.ceil(
                              (double) threshold
                                  * engine.source().units().needPerGpu()
                                  / (double) engine.classNeed(c)
                                  * (1 - 1e-15)))
              .toArray());
    }

    @Override
    public long precedence(int job) {
      return left(job) > 0 ? 0 : 1;
    }

    @Override
    public long untilChange(int job) {
      return engine.jobs().isRunning(job) && left(job) > 0 ? left(job) : NEVER;
    }

    private long left(int job) {
      return allowed[engine.jobs().sizeClass(job)] - engine.timeRun(job);
    }
  }

  /** A job with its place in the order, as it was last found. */
  private static final class Ranked implements Comparable<Ranked> {
    final int job;
    final int number;
    long precedence;
    long key;

    /** While it waits: the time at which it changes its queue. */
    long changeTime;

    Ranked(int job, int number) {
      this.job = job;
      this.number = number;
    }

    @Override
    public int compareTo(Ranked other) {
      if (precedence != other.precedence) {
        return Long.compare(precedence, other.precedence);
      }
      return key != other.key
          ? Long.compare(key, other.key)
          : Integer.compare(number, other.number);
    }
  }

  private final Engine engine;
  private final Order order;
  private final Rule rule;
  private final List<Ranked> running = new ArrayList<>();

  /** By size class. If the first of a class does not fit, none behind it does. */
  private final List<TreeSet<Ranked>> waiting;

  private final ClassSet occupied;
  private final TreeSet<Ranked> changes =
      new TreeSet<>(
          Comparator.<Ranked>comparingLong(one -> one.changeTime)
              .thenComparingInt(one -> one.number));

  /**
   * While deciding: the first job of each class that is still in question, and the jobs that change
   * their state.
   */
  private final PriorityQueue<Ranked> heads = new PriorityQueue<>();

  private final List<Ranked> toStart = new ArrayList<>();
  private final List<Ranked> toPreempt = new ArrayList<>();

  private TwoQueuePolicy(Engine engine, Order order, Rule rule) {
    this.engine = engine;
    this.order = order;
    this.rule = rule;
    waiting = Stream.generate(TreeSet<Ranked>::new).limit(engine.sizeClasses()).toList();
    occupied = new ClassSet(engine.sizeClasses());
  }

  /** All jobs in one order. It is the general form of a greedy policy that preempts. */
  static Policy withOneQueue(Engine engine, Order order) {
    return new TwoQueuePolicy(engine, order, new Rule() {});
  }

  private static PolicyType type(
      String name, Order order, Setting limit, BiFunction<Engine, Long, Rule> rule) {
    return new PolicyType(
        name,
        order,
        Set.of(PolicyType.Trait.PREEMPTS),
        List.of(limit),
        (engine, settings) ->
            new TwoQueuePolicy(engine, order, rule.apply(engine, settings.ticks(limit))));
  }

  @Override
  public void admit(int job) {
    Ranked admitted = new Ranked(job, engine.jobs().number(job));
    if (engine.jobs().isRunning(job)) {
      running.add(admitted);
    } else {
      queue(admitted);
    }
  }

  @Override
  public void release(int job) {
    int index = 0;
    while (running.get(index).job != job) {
      index++;
    }
    running.remove(index);
  }

  @Override
  public long precedence(int job) {
    return rule.precedence(job);
  }

  @Override
  public long key(int job) {
    return order.key(engine, job);
  }

  @Override
  public void decide() {
    while (!changes.isEmpty() && changes.first().changeTime <= engine.now()) {
      Ranked changed = changes.first();
      unqueue(changed);
      queue(changed);
    }
    running.forEach(this::rank);
    running.sort(null);
    choose();
    for (Ranked loser : toPreempt) {
      engine.preempt(loser.job);
      queue(loser);
    }
    if (!toPreempt.isEmpty()) {
      running.removeIf(one -> !engine.jobs().isRunning(one.job));
    }
    for (Ranked winner : toStart) {
      // On nodes, a job that fits by count may find no place.
      if (engine.fits(winner.job)) {
        engine.start(winner.job);
        running.add(winner);
      } else {
        queue(winner);
      }
    }
    toPreempt.clear();
    toStart.clear();
    askToBeWoken();
  }

  /** Merges the running jobs with the waiting ones, in order. */
  private void choose() {
    for (int c = occupied.first(); c != ClassSet.NONE; c = occupied.after(c)) {
      heads.add(waiting.get(c).first());
    }
    Preemptor preemptor =
        new Preemptor(engine, running.stream().mapToInt(one -> one.job).toArray());
    for (int index = 0; index < running.size() || !heads.isEmpty(); ) {
      boolean runs =
          index < running.size()
              && (heads.isEmpty() || running.get(index).compareTo(heads.element()) < 0);
      Ranked next = runs ? running.get(index++) : heads.remove();
      boolean fits = preemptor.runs(next.job);
      if (runs && !fits) {
        toPreempt.add(next);
      } else if (!runs && fits) {
        toStart.add(next);
        unqueue(next);
        if (!queueOf(next).isEmpty()) {
          heads.add(queueOf(next).first());
        }
      }
    }
  }

  private void askToBeWoken() {
    long soonest = changes.isEmpty() ? NEVER : changes.first().changeTime - engine.now();
    for (Ranked one : running) {
      soonest = Math.min(soonest, rule.untilChange(one.job));
    }
    if (soonest < Settings.FOREVER / 2) {
      engine.wakeAt(engine.now() + soonest);
    }
  }

  private void rank(Ranked one) {
    one.precedence = rule.precedence(one.job);
    one.key = order.key(engine, one.job);
  }

  private void queue(Ranked one) {
    rank(one);
    queueOf(one).add(one);
    occupied.add(engine.jobs().sizeClass(one.job));
    long until = rule.untilChange(one.job);
    one.changeTime = until == NEVER ? NEVER : engine.now() + until;
    if (until != NEVER) {
      changes.add(one);
    }
  }

  private void unqueue(Ranked one) {
    queueOf(one).remove(one);
    changes.remove(one);
    if (queueOf(one).isEmpty()) {
      occupied.remove(engine.jobs().sizeClass(one.job));
    }
  }

  private SortedSet<Ranked> queueOf(Ranked one) {
    return waiting.get(engine.jobs().sizeClass(one.job));
  }
}
