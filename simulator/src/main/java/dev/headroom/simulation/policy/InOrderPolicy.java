package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Policy;
import java.util.Arrays;

/** Starts jobs in arrival order, and stops at the first that does not fit. */
final class InOrderPolicy implements Policy {
  /** First come, first served. */
  static final PolicyType FCFS =
      PolicyType.of(
          "fcfs",
          Order.ARRIVAL,
          (engine, order) ->
              engine.holdings().isEmpty() ? new InOrderPolicy(engine) : new PastCaps(engine));

  private final Engine engine;
  private int[] ring = new int[64];
  private int head;
  private int size;

  InOrderPolicy(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void admit(int job) {
    if (engine.jobs().isRunning(job)) {
      return;
    }
    if (size == ring.length) {
      ring = Arrays.copyOf(ring, 2 * size);
      System.arraycopy(ring, 0, ring, size, head);
    }
    ring[(head + size++) & (ring.length - 1)] = job;
  }

  @Override
  public void decide() {
    while (size > 0 && engine.fits(ring[head])) {
      engine.start(ring[head]);
      head = (head + 1) & (ring.length - 1);
      size--;
    }
  }

  /** The same where a capped job is passed over, which takes a queue for each size class. */
  private static final class PastCaps implements Policy {
    private final Engine engine;
    private final WaitingJobs waiting;

    PastCaps(Engine engine) {
      this.engine = engine;
      waiting = new WaitingJobs(engine, Order.ARRIVAL);
    }

    @Override
    public void admit(int job) {
      if (!engine.jobs().isRunning(job)) {
        waiting.add(job);
      }
    }

    @Override
    public void decide() {
      for (int rank = 0; rank < waiting.heads(); ) {
        if (engine.isAtLimit(waiting.sizeClass(rank))) {
          rank++;
        } else if (engine.fits(waiting.job(rank))) {
          engine.start(waiting.remove(rank));
        } else {
          return;
        }
      }
    }
  }
}
