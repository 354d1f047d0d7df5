package dev.headroom.simulation.engine;

import dev.headroom.simulation.nodes.Hardware;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Simulates one pool in integer ticks. All departures and arrivals of an instant are applied before
 * the policy decides. A job of no length returns its GPUs at the instant when it gets them, and the
 * policy then decides again.
 *
 * <p>The GPUs are interchangeable unless the engine has {@link Nodes}, and anyone may hold any
 * number unless it has {@link Holdings}.
 */
public final class Engine {

  private static final long NEVER = Long.MAX_VALUE;

  private final long capacity;
  final long restartCost;
  private final Arrivals source;
  private final long[] needs;
  final boolean exactEstimates;
  private final Function<Engine, Policy> policyFactory;
  private final Listener listener;
  final Jobs jobs;
  private final RunningOrder byEnd;
  private final RunningOrder byEstimatedEnd;

  final @Nullable Holdings holdings;
  private final @Nullable Nodes nodes;

  private final Inbox inbox = new Inbox();

  private final Policy policy;
  private final boolean startsAllThatFit;

  private long now = Long.MIN_VALUE;
  private long wakeTime = NEVER;
  private long free;
  private long released;
  private int arrived;
  private int waiting;

  /**
   * An empty pool.
   *
   * @param hardware null for interchangeable GPUs
   * @param preempts whether the policy may preempt
   */
  public Engine(
      long capacity,
      long restartCost,
      Arrivals arrivals,
      @Nullable Hardware hardware,
      boolean preempts,
      Function<Engine, Policy> policyFactory,
      Listener listener) {
    this(
        Bounds.checkPool(capacity, restartCost, arrivals.needs()),
        restartCost,
        arrivals,
        // On nodes, a policy that preempts goes by the work left, which differs from the time left.
        arrivals.exactEstimates() && (hardware == null || !preempts),
        new Jobs(),
        engine -> hardware == null ? null : new Nodes(engine, hardware, preempts),
        policyFactory,
        listener);
  }

  Engine(
      long capacity,
      long restartCost,
      Arrivals source,
      boolean exactEstimates,
      Jobs jobs,
      Function<Engine, @Nullable Nodes> nodesFactory,
      Function<Engine, Policy> policyFactory,
      Listener listener) {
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
    holdings = source.rules().keepJobsWaiting() ? new Holdings(this) : null;
    nodes = nodesFactory.apply(this);
    policy = policyFactory.apply(this);
    startsAllThatFit = holdings == null && nodes == null && policy.startsAllThatFit();
  }

  /** An engine in the same state, which goes on apart from this one. */
  public Engine fork(Listener forkListener) {
    return Forks.copy(this, capacity, policyFactory, forkListener);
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

  /** Has a given job arrive at a time, or now if that has passed. */
  public void submitAt(long time, int tag) {
    if (time <= now) {
      source.submit(tag, this);
    } else {
      inbox.expect(time, tag);
      wakeTime = Math.min(wakeTime, time);
    }
  }

  /**
   * Stops a running job, which arrives again after at least one tick, with all of its work to do.
   */
  public void requeue(int job, long delay) {
    stop(job);
    listener.preempted(this, job);
    submitAt(now + Math.max(1, delay), jobs.tag[job]);
    jobs.remove(job);
  }

  /** Runs up to an instant, unless it has been reached, and leaves that instant's decision open. */
  public void advanceTo(long time) {
    if (time > now) {
      runThrough(time - 1);
      departAt(time);
    }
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
    if (nodes != null) {
      nodes.place(job);
    }
    run(job);
  }

  /** Starts a job whose time left is how long it will hold its GPUs. */
  void run(int job) {
    jobs.running[job] = true;
    jobs.postpone(job, now, !exactEstimates);
    waiting--;
    occupy(job);
    listener.started(this, job);
  }

  /** Takes a running job's GPUs away, and adds the restart cost to its time and its estimate. */
  public void preempt(int job) {
    stop(job);
    jobs.running[job] = false;
    if (nodes == null) {
      jobs.postpone(job, -now, !exactEstimates);
    } else {
      nodes.keepWorkLeft(job);
    }
    jobs.postpone(job, restartCost, !exactEstimates);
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

  /** All GPUs given back so far, and 1 for each decision by which a limit may have eased. */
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

  public Arrivals source() {
    return source;
  }

  /** Empty where the GPUs are interchangeable. */
  public Optional<Nodes> nodes() {
    return Optional.ofNullable(nodes);
  }

  /** Empty where no rule keeps a job waiting. */
  public Optional<Holdings> holdings() {
    return Optional.ofNullable(holdings);
  }

  /** Whether the jobs of a class would pass a limit or run into an outage. They block no one. */
  public boolean isAtLimit(int sizeClass) {
    return holdings != null && holdings.isAtLimit(sizeClass);
  }

  /** Whether the free GPUs can hold a job of a class. */
  public boolean hasRoom(int sizeClass) {
    return needs[sizeClass] <= free && (nodes == null || nodes.pool().hasRoom(needs[sizeClass]));
  }

  /**
   * Whether a waiting job could start now. A policy asks just before it starts one. Each GPU that a
   * tail gate declines for the job stays idle until the next decision.
   */
  public boolean fits(int job) {
    return hasRoom(jobs.sizeClass[job])
        && !isAtLimit(jobs.sizeClass[job])
        && (nodes == null || nodes.passesGate(job));
  }

  /** When a running job will end, unless it is preempted. */
  public long endTime(int job) {
    return jobs.due[job];
  }

  /** How long a job has held GPUs so far, restarts included. */
  public long timeRun(int job) {
    if (nodes != null) {
      return nodes.timeRun(job);
    }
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
    return exactEstimates && restartCost == 0 && nodes == null;
  }

  /** Keeps some free GPUs from the policy or, with an amount below 0, gives them back. */
  void setAside(long amount) {
    free -= amount;
  }

  public Policy policy() {
    return policy;
  }

  private void noteArrival(int job) {
    inbox.add(job, need(job));
  }

  private long nextEvent() {
    return Math.min(byEnd.soonestEnd(), wakeTime);
  }

  private void decide() {
    wakeTime = inbox.nextDue;
    if (inbox.fresh.size() > 0) {
      handOverFresh();
    }
    if (waiting > 0) {
      if (nodes != null) {
        nodes.updateWorkLeft();
      }
      released += holdings == null ? 0 : 1;
      policy.decide();
      if (nodes != null) {
        nodes.reopenGate();
      }
      if (holdings != null) {
        wakeTime = Math.min(wakeTime, holdings.nextChange());
      }
    }
  }

  private void handOverFresh() {
    IntList fresh = inbox.fresh;
    boolean allFit = startsAllThatFit && waiting == 0 && inbox.freshNeed <= free;
    waiting += fresh.size();

    int index = 0;
    do {
      if (allFit) {
        start(fresh.get(index));
      }
      policy.admit(fresh.get(index));
    } while (++index != fresh.size());
    inbox.clearFresh();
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
    while (inbox.nextDue == now) {
      source.submit(inbox.removeDue(), this);
    }
  }

  /** Takes over the clock and the jobs of the engine that this one is a copy of. */
  void resume(Engine original) {
    inbox.expectThoseOf(original.inbox);
    now = original.now;
    policy.inherit(original.policy);
    resumeAt(original.now, original.arrived);
  }

  /** Takes up the jobs that were put in before its first decision. */
  void resumeAt(long time, int arrivedSoFar) {
    now = time;
    arrived = arrivedSoFar;
    for (int job : jobs.inArrivalOrder()) {
      if (jobs.running[job]) {
        occupy(job);
      } else {
        waiting++;
      }
      policy.admit(job);
    }
  }

  /** Takes a running job's GPUs back before its end. */
  void stop(int job) {
    byEnd.remove(job, jobs.due[job]);
    vacate(job);
  }

  private void occupy(int job) {
    free -= need(job);
    if (holdings != null) {
      holdings.charge(job, 1);
    }
    byEnd.add(job, jobs.due[job]);
    if (!exactEstimates) {
      byEstimatedEnd.addEstimated(job, jobs.estimatedDue[job], now);
    }
  }

  private void vacate(int job) {
    long need = need(job);
    free += need;
    released += need;
    if (holdings != null) {
      holdings.charge(job, -1);
    }
    if (nodes != null) {
      nodes.release(job);
    }
    if (!exactEstimates) {
      byEstimatedEnd.removeEstimated(job, jobs.estimatedDue[job], now);
    }
  }
}
