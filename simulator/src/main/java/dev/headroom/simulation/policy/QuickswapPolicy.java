package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Policy;

/**
 * Starts what fits, largest need first. Once some need has a queue and no job running, while no
 * need that is running has a queue, the pool drains: nothing starts but a job of the largest
 * waiting need. When that has started, the policy goes on as before.
 */
final class QuickswapPolicy implements Policy {
  /**
   * Adaptive Quickswap, from Chen et al., "Improving Nonpreemptive Multiserver Job Scheduling with
   * Quickswap", arXiv:2509.01893.
   */
  static final PolicyType QUICKSWAP =
      PolicyType.of(
          "quickswap", Order.LARGEST_NEED, (engine, order) -> new QuickswapPolicy(engine));

  private final Engine engine;
  private final WaitingJobs waiting;

  /** For each size class, the first class of the same need. Running jobs are counted there. */
  private final int[] firstOfNeed;

  private final int[] running;
  private boolean draining;

  QuickswapPolicy(Engine engine) {
    this.engine = engine;
    waiting = new WaitingJobs(engine, Order.ARRIVAL);
    running = new int[engine.sizeClasses()];
    firstOfNeed = new int[running.length];
    for (int c = 1; c < running.length; c++) {
      firstOfNeed[c] = engine.classNeed(c) == engine.classNeed(c - 1) ? firstOfNeed[c - 1] : c;
    }
  }

  @Override
  public void admit(int job) {
    if (engine.jobs().isRunning(job)) {
      count(job, 1);
    } else {
      waiting.add(job);
    }
  }

  @Override
  public void release(int job) {
    count(job, -1);
  }

  @Override
  public void inherit(Policy earlier) {
    draining = earlier instanceof QuickswapPolicy quickswap && quickswap.draining;
  }

  @Override
  public long precedence(int job) {
    return -engine.need(job);
  }

  @Override
  public void decide() {
    int largest = largest(false);
    if (draining && largest != WaitingJobs.NONE && !engine.hasRoom(waiting.sizeClass(largest))) {
      return;
    }
    for (int rank = largest(true);
        rank != WaitingJobs.NONE && engine.fits(waiting.job(rank));
        rank = largest(true)) {
      int job = waiting.remove(rank);
      engine.start(job);
      count(job, 1);
    }
    draining = onlyNeedsThatDoNotRunHaveQueues();
  }

  /** The rank of the oldest job of the largest need, or of the largest that has room; or none. */
  private int largest(boolean withRoom) {
    int best = WaitingJobs.NONE;
    for (int rank = 0; rank < waiting.heads(); rank++) {
      if ((!withRoom || engine.hasRoom(waiting.sizeClass(rank)))
          && (best == WaitingJobs.NONE || waiting.need(rank) > waiting.need(best))
          && !engine.isAtLimit(waiting.sizeClass(rank))) {
        best = rank;
      }
    }
    return best;
  }

  private boolean onlyNeedsThatDoNotRunHaveQueues() {
    boolean someQueue = false;
    for (int rank = 0; rank < waiting.heads(); rank++) {
      if (!engine.isAtLimit(waiting.sizeClass(rank))) {
        if (running[firstOfNeed[waiting.sizeClass(rank)]] > 0) {
          return false;
        }
        someQueue = true;
      }
    }
    return someQueue;
  }

  private void count(int job, int more) {
    running[firstOfNeed[engine.jobs().sizeClass(job)]] += more;
  }
}
