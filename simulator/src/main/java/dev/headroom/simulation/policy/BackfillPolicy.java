package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.IntList;
import dev.headroom.simulation.engine.Policy;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Conservative backfilling, planned anew at every decision. Each waiting job, in order of priority,
 * gets the earliest time at which it fits for its whole estimate beside the plan so far. If that is
 * now, it starts. If it lies beyond the window, the job gets no place in the plan.
 *
 * <p>Only the starts matter, so a job is put into the plan only when that could keep a job behind
 * it from starting now.
 */
final class BackfillPolicy implements Policy {
  static final String WINDOW = "window";
  static final String DEPTH = "depth";

  private static final Setting ANY_WINDOW = new Setting(WINDOW, Setting.Kind.TIME, Setting.NONE);
  private static final Setting ANY_DEPTH = new Setting(DEPTH, Setting.Kind.COUNT, Setting.NONE);

  /**
   * Mu'alem and Feitelson, IEEE TPDS 2001, without their promise that a reservation never moves
   * back.
   */
  static final PolicyType CONSERVATIVE =
      new PolicyType(
          "conservative",
          Order.ARRIVAL,
          Set.of(PolicyType.Trait.PLANS_BY_LIMITS),
          List.of(ANY_WINDOW, ANY_DEPTH),
          (engine, settings) ->
              new BackfillPolicy(
                  engine,
                  new Reach(
                      settings.ticks(ANY_WINDOW),
                      settings.count(ANY_DEPTH),
                      Integer.MAX_VALUE,
                      false),
                  Integer.MAX_VALUE,
                  Priority.with(engine, Map.of())));

  /**
   * How far a decision looks.
   *
   * @param depth how many jobs it tries
   * @param arrayDepth how many tasks of one array it passes over
   * @param afterFirstBlocked whether the jobs that start in order, before any must wait, do not
   *     count as tried
   */
  record Reach(long window, int depth, int arrayDepth, boolean afterFirstBlocked) {}

  private final Engine engine;
  private final Reach reach;
  private final int mostReservations;
  private final Ranking ranking;
  private final PriorityQueues queues;
  private final Plan plan;

  /** While deciding: the jobs that were tried and must wait, in order. */
  private final IntList passedOver = new IntList();

  /** While deciding: how many of those have had their turn in the plan. */
  private int planned;

  /**
   * While deciding: the jobs after those, up to this many in all, can get no place before the time
   * {@code clearUntil}.
   */
  private int checked;

  private long clearUntil;
  private boolean hasPlan;

  BackfillPolicy(Engine engine, Reach reach, int mostReservations, Ranking ranking) {
    this.engine = engine;
    this.reach = reach;
    this.mostReservations = mostReservations;
    this.ranking = ranking;
    queues = new PriorityQueues(engine, ranking);
    plan =
        new Plan(
            engine,
            engine
                .nodes()
                .filter(nodes -> nodes.pool().rules().neverSpills())
                .map(nodes -> new NodeBookings(engine, nodes))
                .orElse(null));
  }

  /**
   * EASY in any order and on any nodes: only the first job that must wait gets a place in the plan.
   */
  static Policy withOneReservation(Engine engine, Ranking ranking) {
    return new BackfillPolicy(
        engine,
        new Reach(Settings.FOREVER, Integer.MAX_VALUE, Integer.MAX_VALUE, false),
        1,
        ranking);
  }

  @Override
  public void admit(int job) {
    if (engine.jobs().isRunning(job)) {
      ranking.started(job);
    } else {
      queues.add(job);
    }
  }

  @Override
  public void release(int job) {
    ranking.ended(job);
  }

  @Override
  public boolean startsAllThatFit() {
    return reach.afterFirstBlocked || reach.depth == Integer.MAX_VALUE;
  }

  @Override
  public void inherit(Policy earlier) {
    if (earlier instanceof BackfillPolicy backfill) {
      ranking.inherit(backfill.ranking);
    }
  }

  @Override
  public long precedence(int job) {
    return -ranking.of(job);
  }

  @Override
  public void decide() {
    if (!queues.open()) {
      return;
    }
    passedOver.clear();
    planned = 0;
    checked = 0;
    hasPlan = false;
    for (int tried = 0;
        (tried < reach.depth || isInOrder()) && queues.someUntriedJobFits(reach.arrayDepth);
        tried += isInOrder() ? 0 : 1) {
      if (passedOver.size() == mostReservations) {
        queues.skipThoseThatMustWait();
      }
      int job = queues.next();
      if (startsNow(job) && place(job)) {
        ranking.started(job);
        queues.started();
        if (hasPlan) {
          plan.holdFromNow(job);
        }
      } else {
        queues.passedOver();
        if (passedOver.size() < mostReservations) {
          passedOver.add(job);
        }
        if (hasPlan && engine.need(job) <= engine.free()) {
          queues.ruleOut(job, plan.longestNow(job));
        }
      }
    }
    queues.close();
  }

  private boolean isInOrder() {
    return reach.afterFirstBlocked && passedOver.size() == 0;
  }

  /** Starts a job for which the plan has room, unless it finds no GPUs. */
  private boolean place(int job) {
    boolean fits = engine.fits(job);
    if (fits && !hasPlan) {
      engine.start(job);
      return true;
    }
    if (fits && plan.startBesideReservations(job)) {
      return true;
    }
    // The tail gate may have set GPUs aside.
    queues.countUntried();
    return false;
  }

  /**
   * Plans the jobs ahead of one, up to the last that could get a place before it would end, and for
   * as long as it still fits.
   */
  private boolean startsNow(int job) {
    if (engine.need(job) > engine.free() || passedOver.size() == 0) {
      return engine.need(job) <= engine.free();
    }
    if (!hasPlan) {
      plan.begin();
      hasPlan = true;
    }
    if (!plan.fitsNow(job)) {
      return false;
    }
    long end = Math.min(plan.length(job), reach.window + 1);
    checked = end > clearUntil ? planned : Math.max(planned, checked);
    clearUntil = end;
    for (; checked < passedOver.size(); checked++) {
      if (plan.hasPlaceBefore(passedOver.get(checked), end)) {
        while (planned <= checked) {
          if (plan.reserve(passedOver.get(planned++), reach.window) && !plan.stillFitsNow(job)) {
            return false;
          }
        }
      }
    }
    return true;
  }
}
