package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.JobTable;
import dev.headroom.bridge.replay.Replay;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Listener;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Tries jobs one at a time beside a log's own. One replay runs through the log, and each probe goes
 * into a copy of it.
 */
final class Probes {
  private static final long UNFINISHED = Long.MIN_VALUE;

  /**
   * A starved probe would replay all the rest of the log. It is given up after so many arrivals,
   * unless it could still be safe.
   */
  private static final int MOST_ARRIVALS = 30_000;

  /**
   * What became of a probe.
   *
   * @param delay up to its end or, if it was given up, up to then
   */
  record End(long delay, boolean givenUp) {}

  private final Replay replay;
  private final PolicySpec policy;
  private final double maxSlowdown;

  /** The probes follow the log's own jobs in the replay's table. */
  private final int firstProbe;

  /** Takes the jobs and the probes, each in arrival order. */
  Probes(
      List<ReplayJob> jobs,
      List<ReplayJob> probes,
      Replay.Setup setup,
      PolicySpec policy,
      double maxSlowdown) {
    replay = new Replay(Stream.concat(jobs.stream(), probes.stream()).toList(), setup);
    this.policy = policy;
    this.maxSlowdown = maxSlowdown;
    firstProbe = jobs.size();
  }

  List<End> ends() {
    JobTable jobs = replay.jobs();
    Engine engine = replay.engine(policy, policy::create, (any, job) -> {});
    List<End> ends = new ArrayList<>();
    int next = 0;
    for (int probe = firstProbe; probe < jobs.size(); probe++) {
      for (; next < firstProbe && jobs.submit(next) <= jobs.submit(probe); next++) {
        replay.submit(engine, next);
      }
      ends.add(follow(probe, engine, next));
    }
    return ends;
  }

  private End follow(int probe, Engine engine, int next) {
    EndWatch watch = new EndWatch(replay.lastPiece(probe), policy.preempts());
    Engine copy = replay.fork(engine, watch);
    replay.submit(copy, probe);
    double unsafeFrom = (double) copy.now() + maxSlowdown * (double) replay.work(probe);
    for (int later = next; later < firstProbe && watch.end == UNFINISHED; later++) {
      if (later - next >= MOST_ARRIVALS && (double) copy.now() > unsafeFrom) {
        return new End(replay.delay(probe, copy.now()), true);
      }
      replay.submit(copy, later);
    }
    if (watch.end == UNFINISHED) {
      copy.drain(Long.MAX_VALUE);
    }
    return new End(replay.delay(probe, watch.end), false);
  }

  /** Learns when one job ends. Without preemption, that is known as soon as it starts. */
  private static final class EndWatch implements Listener {
    private final int tag;
    private final boolean preempts;
    long end = UNFINISHED;

    EndWatch(int tag, boolean preempts) {
      this.tag = tag;
      this.preempts = preempts;
    }

    @Override
    public void started(Engine engine, int job) {
      if (!preempts) {
        finished(engine, job);
      }
    }

    @Override
    public void finished(Engine engine, int job) {
      if (engine.jobs().tag(job) == tag) {
        end = engine.endTime(job);
      }
    }
  }
}
