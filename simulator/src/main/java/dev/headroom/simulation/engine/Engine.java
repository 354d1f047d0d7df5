package dev.headroom.simulation.engine;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Simulates one pool of interchangeable GPUs in integer ticks. All departures and arrivals of an
 * instant are applied before the policy decides. A job of no length returns its GPUs at the instant
 * when it gets them, and the policy then decides again.
 */
public sealed class Engine permits NodeEngine {

  private static final long NEVER = Long.MAX_VALUE;

  private final long capacity;
  private final long restartCost;
  private final Arrivals source;
  private final long[] needs;
  private final boolean exactEstimates;
  private final Function<Engine, Policy> policyFactory;
  private final Listener listener;
  final Jobs jobs;
  private final RunningOrder byEnd;
  private final RunningOrder byEstimatedEnd;

  private final @Nullable Caps caps;

  /** Jobs that arrived at this instant, of which the policy does not know yet. */
  private final IntList fresh = new IntList();

  private long freshNeed;

  @SuppressWarnings("NullAway.Init") // Every constructor ends by making it.
  private Policy policy;

  private boolean startsAllThatFit;
  private long now = Long.MIN_VALUE;
  private long wakeTime = NEVER;
  private long free;
  private long released;
  private int arrived;
  private int waiting;

  public Engine(
      long capacity,
      long restartCost,
      Arrivals arrivals,
      Function<Engine, Policy> policyFactory,
      Listener listener) {
    this(
        capacity,
        restartCost,
        arrivals,
        arrivals.exactEstimates(),
        policyFactory,
        listener,
        new Jobs());
    Bounds.checkPool(capacity, restartCost, needs);
    makePolicy();
  }

  /** Leaves it to the caller to make the policy, once the engine can answer its questions. */
  Engine(
      long capacity,
      long restartCost,
      Arrivals source,
      boolean exactEstimates,
      Function<Engine, Policy> policyFactory,
      Listener listener,
      Jobs jobs) {
    this.capacity = capacity;
    this.restartCost = restartCost;
    this.source = source;
    needs = source.needs();
    this.exactEstimates = exactEstimates;
    this.policyFactory = policyFactory;
    this.listener = listener;
    this.jobs = jobs;
    free = capacity;
    byEnd = new RunningOrder(jobs);
    byEstimatedEnd = exactEstimates ? byEnd : new RunningOrder(jobs);
    caps = source.caps();
  }

  /** The same but for what the caller gives. */
  Engine(
      Engine original, long capacity, Function<Engine, Policy> policyFactory, Listener listener) {
    this(
        capacity,
        original.restartCost,
        original.source,
        original.exactEstimates,
        policyFactory,
        listener,
        original.jobs.copy());
  }

  final void makePolicy() {
    policy = policyFactory.apply(this);
    startsAllThatFit = caps == null && !(this instanceof NodeEngine) && policy.startsAllThatFit();
  }

  /** An engine in the same state, which goes on apart from this one. */
  public Engine fork(Listener forkListener) {
    return fork(capacity, policyFactory, forkListener);
  }

  /** The same under another policy, or on other GPUs, which must hold the jobs that are running. */
  public Engine fork(
      long forkCapacity, Function<Engine, Policy> forkPolicy, Listener forkListener) {
    Engine fork = twin(forkCapacity, forkPolicy, forkListener);
    fork.makePolicy();
    fork.now = now;
    fork.arrived = arrived;
    fork.policy.inherit(policy);
    for (int job : jobs.inArrivalOrder()) {
      if (jobs.running[job]) {
        fork.occupy(job);
      } else {
        fork.waiting++;
      }
      fork.policy.admit(job);
    }
    return fork;
  }

  /**
   * Runs until so many jobs have arrived in all. The decision of the last one's instant is still
   * open, since more jobs may arrive at it.
   */
  public void admit(Arrivals arrivals, int count) {
    while (arrived < count) {
      long submitTime = arrivals.submitTime(arrived);
      advanceTo(submitTime);
      noteArrival(arrivals.add(arrived++, submitTime, jobs));
    }
  }

  /**
   * Lets one more job arrive at this instant, after all others. A listener may call it when a job
   * has finished.
   */
  public void submit(int sizeClass, long duration, long estimate, int tag) {
    noteArrival(jobs.add(arrived++, now, sizeClass, duration, estimate, tag));
  }

  /** Runs up to an instant, unless it has been reached, and leaves that instant's decision open. */
  public void advanceTo(long time) {
    if (time > now) {
      runThrough(time - 1);
      departAt(time);
    }
  }

  /**
   * Takes a job out of the pool, and gives the time that it has left. The policy is not told, so
   * only a fork can go on from here.
   */
  public long withdraw(int job) {
    long left = jobs.due[job];
    if (jobs.running[job]) {
      byEnd.remove(job, jobs.due[job]);
      vacate(job);
      left -= now;
    }
    jobs.remove(job);
    return left;
  }

  /**
   * Runs up to a time, after the last arrival. Refuses a policy that has left jobs waiting for
   * good.
   */
  public void drain(long time) {
    runThrough(time);
    if (waiting > 0 && nextEvent() == NEVER) {
      throw policy.stalled();
    }
  }

  /** Takes the open decision, then runs every departure and wake-up up to and including a time. */
  public void runThrough(long time) {
    decide();
    for (long next = nextEvent(); next <= time && next != NEVER; next = nextEvent()) {
      departAt(next);
      decide();
    }
  }

  /**
   * Has the policy asked again at a later time, even if no job arrives or ends then. The request
   * lapses at the next decision.
   */
  public void wakeAt(long time) {
    Bounds.checkWakeTime(time, now);
    wakeTime = Math.min(wakeTime, time);
  }

  /** Gives a waiting job its GPUs. */
  public void start(int job) {
    if (jobs.running[job] || !fits(job)) {
      throw new IllegalStateException("Job " + jobs.number[job] + " cannot start at " + now);
    }
    run(job);
  }

  /** Starts a job whose time left is how long it will hold its GPUs. */
  final void run(int job) {
    jobs.running[job] = true;
    postpone(job, now);
    waiting--;
    occupy(job);
    listener.started(this, job);
  }

  /** Takes a running job's GPUs away, and adds the restart cost to its time and its estimate. */
  public void preempt(int job) {
    byEnd.remove(job, jobs.due[job]);
    vacate(job);
    jobs.running[job] = false;
    keepWhatIsLeft(job);
    postpone(job, restartCost);
    jobs.preemptions[job]++;
    waiting++;
    listener.preempted(this, job);
  }

  public Listener listener() {
    return listener;
  }

  public Jobs jobs() {
    return jobs;
  }

  public long now() {
    return now;
  }

  public long capacity() {
    return capacity;
  }

  public long free() {
    return free;
  }

  /** The GPUs that departures and preemptions have given back so far, in all. */
  public long released() {
    return released;
  }

  public int sizeClasses() {
    return needs.length;
  }

  public long classNeed(int sizeClass) {
    return needs[sizeClass];
  }

  public Owner owner(int job) {
    return source.owner(jobs.tag[job]);
  }

  public List<Owner> owners() {
    return source.owners();
  }

  public Units units() {
    return source.units();
  }

  public boolean hasCaps() {
    return caps != null;
  }

  /** Whether the jobs of a class would take their account over its cap. Such jobs block no one. */
  public boolean isCapped(int sizeClass) {
    return caps != null && needs[sizeClass] > caps.room(sizeClass);
  }

  /** Whether the free GPUs can hold a job of a class. */
  public boolean hasRoom(int sizeClass) {
    return needs[sizeClass] <= free;
  }

  /** Whether a waiting job could start now. A policy asks just before it starts one. */
  public boolean fits(int job) {
    return hasRoom(jobs.sizeClass[job]) && !isCapped(jobs.sizeClass[job]);
  }

  /** See {@link Policy#precedence}. */
  public long precedence(int job) {
    return policy.precedence(job);
  }

  /** When a running job will end, unless it is preempted. */
  public long endTime(int job) {
    return jobs.due[job];
  }

  /** How long a job has held GPUs so far, restarts included. */
  public long timeRun(int job) {
    long left = jobs.due[job] - (jobs.running[job] ? now : 0);
    return jobs.duration[job] + jobs.preemptions[job] * restartCost - left;
  }

  public long need(int job) {
    return needs[jobs.sizeClass[job]];
  }

  /** What a policy knows of the time that a job has left: its estimate less the time run, or 0. */
  public long estimatedRemaining(int job) {
    return Math.max(
        0, (exactEstimates ? jobs.due : jobs.estimatedDue)[job] - (jobs.running[job] ? now : 0));
  }

  /** The running jobs in the order of their estimates. */
  public RunningOrder running() {
    return byEstimatedEnd;
  }

  /**
   * Whether remaining times only ever fall by the time run: no wrong estimates, no restart cost.
   */
  public boolean remainingTimesAreSteady() {
    return exactEstimates && restartCost == 0;
  }

  Engine twin(long forkCapacity, Function<Engine, Policy> forkPolicy, Listener forkListener) {
    return new Engine(this, forkCapacity, forkPolicy, forkListener);
  }

  /** Turns the end of a job that has been preempted into the time that it has left. */
  void keepWhatIsLeft(int job) {
    postpone(job, -now);
  }

  void beforeDecision() {}

  void afterDecision() {}

  /** Keeps some free GPUs from the policy or, with an amount below 0, gives them back. */
  final void setAside(long amount) {
    free -= amount;
  }

  final Policy policy() {
    return policy;
  }

  final Arrivals source() {
    return source;
  }

  private void noteArrival(int job) {
    fresh.add(job);
    freshNeed += need(job);
  }

  private void postpone(int job, long by) {
    jobs.due[job] = Bounds.later(jobs.due[job], by);
    if (!exactEstimates) {
      jobs.estimatedDue[job] = Bounds.later(jobs.estimatedDue[job], by);
    }
  }

  private long nextEvent() {
    return Math.min(byEnd.soonestEnd(), wakeTime);
  }

  private void decide() {
    wakeTime = NEVER;
    if (fresh.size() > 0) {
      handOverFresh();
    }
    if (waiting > 0) {
      // Two hooks, because one overridable method around this call made fcfs measurably slower.
      beforeDecision();
      policy.decide();
      afterDecision();
    }
  }

  private void handOverFresh() {
    boolean allFit = startsAllThatFit && waiting == 0 && freshNeed <= free;
    waiting += fresh.size();

    int index = 0;
    do {
      if (allFit) {
        start(fresh.get(index));
      }
      policy.admit(fresh.get(index));
    } while (++index != fresh.size());
    fresh.clear();
    freshNeed = 0;
  }

  private void departAt(long time) {
    now = time;
    if (!exactEstimates) {
      byEstimatedEnd.expire(now);
    }
    while (byEnd.soonestEnd() == now) {
      int job = byEnd.removeSoonest();
      vacate(job);
      policy.release(job);
      listener.finished(this, job);
      jobs.remove(job);
    }
  }

  private void occupy(int job) {
    free -= need(job);
    if (caps != null) {
      caps.take(jobs.sizeClass[job], need(job));
    }
    byEnd.add(job, jobs.due[job]);
    if (!exactEstimates) {
      byEstimatedEnd.addEstimated(job, jobs.estimatedDue[job], now);
    }
  }

  void vacate(int job) {
    long need = need(job);
    free += need;
    released += need;
    if (caps != null) {
      caps.take(jobs.sizeClass[job], -need);
    }
    if (!exactEstimates) {
      byEstimatedEnd.removeEstimated(job, jobs.estimatedDue[job], now);
    }
  }
}
