package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.IntList;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.engine.RunningOrder;

/**
 * Goes through the jobs in order, and runs each that still fits.
 *
 * <p>With preemption, running jobs take part. They all fit together, so the outcome differs from
 * the present only from the first waiting job that fits beside the running jobs ahead of it. That
 * job lifts running jobs off the end of the order until it has room; the lifted jobs then compete
 * with the waiting ones for what is left.
 */
final class GreedyPolicy implements Policy {
  private final Engine engine;
  private final boolean preempts;
  private final WaitingJobs waiting;

  /**
   * For each class, the value of {@link Engine#released} before which its head cannot fit. Time
   * only moves running jobs ahead of a waiting one, so nothing but a release makes room for it.
   */
  private final long[] blockedUntil;

  private final IntList toStart = new IntList();
  private final IntList toPreempt = new IntList();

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
    waiting = new WaitingJobs(engine, order);
    blockedUntil = new long[engine.sizeClasses()];
  }

  @Override
  public void admit(int job) {
    if (engine.jobs().isRunning(job)) {
      return;
    }
    waiting.add(job);
    int sizeClass = engine.jobs().sizeClass(job);
    if (waiting.of(sizeClass).first() == job) {
      blockedUntil[sizeClass] = 0;
    }
  }

  @Override
  public void decide() {
    if (!preempts) {
      for (int c = waiting.firstWithin(engine.free());
          c != ClassSet.NONE;
          c = waiting.firstWithin(engine.free())) {
        engine.start(waiting.removeFirst(c));
      }
      return;
    }
    plan();
    while (toPreempt.size() > 0) {
      int job = toPreempt.removeLast();
      engine.preempt(job);
      admit(job);
    }
    while (toStart.size() > 0) {
      engine.start(toStart.removeLast());
    }
  }

  private void plan() {
    RunningOrder running = engine.running();
    room = engine.free();
    int next = firstThatFitsByLifting();
    while (next != ClassSet.NONE && (lifted == 0 || isAhead(waiting.of(next), lifted - 1))) {
      while (room < engine.classNeed(next)) {
        room += engine.need(running.job(lifted++));
      }
      planStart(next);
      next = firstThatFitsByLifting();
    }
    if (lifted == 0) {
      return;
    }
    // From here on every job in question ranks behind all that still run, so only room counts.
    next = waiting.firstWithin(room);
    while (lifted > 0) {
      if (next != ClassSet.NONE && isAhead(waiting.of(next), lifted - 1)) {
        planStart(next);
        next = waiting.firstWithin(room);
        continue;
      }
      int job = running.job(--lifted);
      if (engine.need(job) > room) {
        toPreempt.add(job);
      } else {
        room -= engine.need(job);
        if (next != ClassSet.NONE && engine.classNeed(next) > room) {
          next = waiting.firstWithin(room);
        }
      }
    }
    for (; next != ClassSet.NONE; next = waiting.firstWithin(room)) {
      planStart(next);
    }
  }

  private void planStart(int sizeClass) {
    room -= engine.classNeed(sizeClass);
    toStart.add(waiting.removeFirst(sizeClass));
  }

  /** The class of the first waiting job that fits if the running jobs behind it make way. */
  private int firstThatFitsByLifting() {
    ClassSet occupied = waiting.occupied();
    int best = ClassSet.NONE;
    for (int c = occupied.first(); c != ClassSet.NONE; c = occupied.after(c)) {
      if (blockedUntil[c] <= engine.released() && waiting.leads(c, best) && fitsByLifting(c)) {
        best = c;
      }
    }
    return best;
  }

  private boolean fitsByLifting(int sizeClass) {
    RunningOrder running = engine.running();
    JobHeap heap = waiting.of(sizeClass);
    long lacking = engine.classNeed(sizeClass) - room;
    for (int index = lifted;
        lacking > 0 && index < running.size() && isAhead(heap, index);
        index++) {
      lacking -= engine.need(running.job(index));
    }
    if (lacking > 0) {
      blockedUntil[sizeClass] = engine.released() + lacking;
    }
    return lacking <= 0;
  }

  /** Whether the head of a heap ranks before the running job at an index. */
  private boolean isAhead(JobHeap heap, int index) {
    RunningOrder running = engine.running();
    long remaining = running.remaining(index, engine.now());
    return heap.firstKey() < remaining
        || (heap.firstKey() == remaining
            && heap.firstNumber() < engine.jobs().number(running.job(index)));
  }
}
