package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.IntList;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.engine.Preemptor;
import dev.headroom.simulation.engine.RunningOrder;
import java.util.Arrays;

/**
 * Goes through the jobs in order, and runs each that still fits.
 *
 * <p>With preemption, running jobs take part. They all fit together, so the outcome differs from
 * the present only from the first waiting job that fits beside the running jobs ahead of it. That
 * job lifts running jobs off the end of the order until it has room; the lifted jobs then compete
 * with the waiting ones for what is left.
 */
final class GreedyPolicy implements Policy {
  /** Starts jobs in arrival order, skipping each that does not fit. */
  static final PolicyType FIRST_FIT =
      PolicyType.of(
          "first-fit",
          Order.ARRIVAL,
          (engine, order) -> new GreedyPolicy(engine, order, /* preempts= */ false));

  /**
   * Orders all unfinished jobs by remaining time. This is the "greedy SRPT" of the research notes
   * in kbmt327-dev/scientific-os-research, whose boundary is published.
   */
  static final PolicyType SRPT =
      PolicyType.of(
          "srpt",
          Order.REMAINING_TIME,
          (engine, order) ->
              Preemptor.needsMoreThanCounting(engine)
                  ? TwoQueuePolicy.withOneQueue(engine, order)
                  : new GreedyPolicy(engine, order, /* preempts= */ true),
          PolicyType.Trait.PREEMPTS);

  /** The same among the waiting jobs only: shortest job first, with no preemption. */
  static final PolicyType SRPT_NP =
      PolicyType.of(
          "srpt-np",
          Order.REMAINING_TIME,
          (engine, order) -> new GreedyPolicy(engine, order, /* preempts= */ false));

  private static final int NO_JOB = -1;

  private final Engine engine;
  private final boolean preempts;
  private final WaitingJobs waiting;
  private final Order order;

  /**
   * On nodes, a job that fits by count may find no place, and one that found none may find one
   * without a release.
   */
  private final boolean onNodes;

  /**
   * For each class, the value of {@link Engine#released} before which its head cannot fit. Time
   * only moves running jobs ahead of a waiting one, so nothing but a release makes room for it.
   */
  private final long[] blockedUntil;

  /** The value of {@link Engine#released} before which no queued job can fit. */
  private long allBlockedUntil;

  /** The latest arrival, which is queued only if it cannot start at once. */
  private int newcomer = NO_JOB;

  private final IntList toStart = new IntList();
  private final IntList toPreempt = new IntList();

  /**
   * While deciding: for each class, the GPUs that its first job lacks, once it has been passed
   * over.
   */
  private final long[] lacking;

  private final IntList passedOver = new IntList();

  /** While deciding: how many jobs are lifted off the end of the running order. */
  private int lifted;

  /** While deciding: the GPUs that are free if the plan so far is carried out. */
  private long room;

  GreedyPolicy(Engine engine, Order order, boolean preempts) {
    if (preempts && order != Order.REMAINING_TIME) {
      throw new IllegalArgumentException(
          "Invalid order: " + order + " (running jobs are kept by remaining time)");
    }
    this.engine = engine;
    this.preempts = preempts;
    this.order = order;
    onNodes = engine.nodes().isPresent();
    waiting = new WaitingJobs(engine, order);
    blockedUntil = new long[engine.sizeClasses()];
    lacking = new long[engine.sizeClasses()];
  }

  @Override
  public void admit(int job) {
    if (!engine.jobs().isRunning(job)) {
      queueNewcomer();
      newcomer = job;
    }
  }

  @Override
  public long key(int job) {
    return order.key(engine, job);
  }

  private void queueNewcomer() {
    if (newcomer != NO_JOB) {
      queue(newcomer);
      newcomer = NO_JOB;
    }
  }

  private void queue(int job) {
    if (waiting.add(job)) {
      blockedUntil[engine.jobs().sizeClass(job)] = 0;
      allBlockedUntil = 0;
    }
  }

  @Override
  public void decide() {
    room = engine.free();
    // Most decisions concern one arrival, or a departure that frees too little for anyone.
    if (!onNodes
        && engine.released() < allBlockedUntil
        && (newcomer == NO_JOB || !newcomerDisplaces())) {
      return;
    }
    queueNewcomer();
    if (preempts) {
      decideWithPreemption();
    } else {
      decideWithout();
    }
  }

  /**
   * Starts or queues the latest arrival while no queued job can fit, and says whether it has lifted
   * running jobs to make room.
   */
  private boolean newcomerDisplaces() {
    int job = newcomer;
    newcomer = NO_JOB;
    long missing = shortfall(engine.jobs().sizeClass(job));
    if (missing <= 0) {
      engine.start(job);
      return false;
    }
    RunningOrder running = engine.running();
    long remaining = engine.estimatedRemaining(job);
    int behind = 0;
    // It is the latest, so it loses every tie.
    while (preempts
        && missing > 0
        && behind < running.size()
        && remaining < running.remaining(behind, engine.now())) {
      missing -= engine.need(running.job(behind++));
    }
    if (missing > 0) {
      if (waiting.add(job)) {
        blockedUntil[engine.jobs().sizeClass(job)] = engine.released() + missing;
        allBlockedUntil = Math.min(allBlockedUntil, engine.released() + missing);
      }
      return false;
    }
    lifted = behind;
    room = -missing;
    toStart.add(job);
    return true;
  }

  private void decideWithout() {
    long smallest = Long.MAX_VALUE / 2;
    for (int rank = 0; rank < waiting.heads(); ) {
      if (shortfall(waiting.sizeClass(rank)) <= 0 && (!onNodes || engine.fits(waiting.job(rank)))) {
        engine.start(waiting.remove(rank));
      } else {
        smallest = Math.min(smallest, waiting.need(rank++));
      }
    }
    allBlockedUntil = engine.released() + Math.max(1, smallest - engine.free());
  }

  /**
   * At least how many GPUs must come back before a job of a class can start; 0 or less if it can
   * now.
   */
  private long shortfall(int sizeClass) {
    return engine.isAtLimit(sizeClass) ? 1 : engine.classNeed(sizeClass) - engine.free();
  }

  private void decideWithPreemption() {
    plan();
    while (toPreempt.size() > 0) {
      int job = toPreempt.removeLast();
      engine.preempt(job);
      waiting.add(job);
    }
    boolean allStarted = true;
    for (int index = 0; index < toStart.size(); index++) {
      if (!onNodes || engine.fits(toStart.get(index))) {
        engine.start(toStart.get(index));
      } else {
        waiting.add(toStart.get(index));
        allStarted = false;
      }
    }
    toStart.clear();
    long least = Long.MAX_VALUE;
    while (passedOver.size() > 0) {
      int sizeClass = passedOver.removeLast();
      blockedUntil[sizeClass] = engine.released() + lacking[sizeClass];
      least = Math.min(least, blockedUntil[sizeClass]);
      lacking[sizeClass] = 0;
    }
    allBlockedUntil = least;
    if (!allStarted) {
      Arrays.fill(blockedUntil, 0);
    }
  }

  /** Only the first job of a class counts. */
  private void passOver(int sizeClass, long gpusLacking) {
    if (lacking[sizeClass] == 0) {
      lacking[sizeClass] = gpusLacking;
      passedOver.add(sizeClass);
    }
  }

  /** Merges the waiting jobs with the lifted ones, in order. A job that is passed over stays so. */
  private void plan() {
    RunningOrder running = engine.running();
    int rank = 0;
    boolean lifting = true;
    while (rank < waiting.heads() || lifted > 0) {
      if (lifted > 0 && (rank == waiting.heads() || !isAhead(rank, lifted - 1))) {
        int job = running.job(--lifted);
        if (engine.need(job) > room) {
          toPreempt.add(job);
          passOver(engine.jobs().sizeClass(job), engine.need(job) - room);
        } else {
          room -= engine.need(job);
        }
        // Every job still in question ranks behind all that run, so none can lift another.
        lifting = false;
        continue;
      }
      long need = waiting.need(rank);
      long missing = need > room && lifting ? lackingAfterLifting(rank) : need - room;
      if (missing > 0) {
        passOver(waiting.sizeClass(rank++), missing);
        continue;
      }
      while (room < need) {
        room += engine.need(running.job(lifted++));
      }
      room -= need;
      toStart.add(waiting.remove(rank));
    }
  }

  /**
   * At least how many GPUs a head lacks if the running jobs behind it make way; 0 or less if it
   * then fits.
   */
  private long lackingAfterLifting(int rank) {
    long known = blockedUntil[waiting.sizeClass(rank)] - engine.released();
    if (known > 0) {
      return known;
    }
    RunningOrder running = engine.running();
    long missing = waiting.need(rank) - room;
    for (int index = lifted;
        missing > 0 && index < running.size() && isAhead(rank, index);
        index++) {
      missing -= engine.need(running.job(index));
    }
    return missing;
  }

  /** Whether a head ranks before the running job at an index. */
  private boolean isAhead(int rank, int index) {
    RunningOrder running = engine.running();
    return waiting.isBefore(rank, running.remaining(index, engine.now()), running.job(index));
  }
}
