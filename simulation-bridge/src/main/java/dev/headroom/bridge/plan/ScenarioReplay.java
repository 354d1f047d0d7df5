package dev.headroom.bridge.plan;

import dev.headroom.data.table.Millis;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Listener;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.nodes.NodeAllocation;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.RecordedJobs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The jobs of one queue in the engine. */
final class ScenarioReplay {
  private static final long UNFINISHED = Long.MIN_VALUE;

  /**
   * A starved probe would replay all the rest of the log. It is given up after so many arrivals,
   * unless it could still be safe.
   */
  private static final int MOST_ARRIVALS_A_PROBE = 30_000;

  /**
   * What became of a probe.
   *
   * @param delay up to its end or, if it was given up, up to then
   */
  record ProbeEnd(long delay, boolean givenUp) {}

  /**
   * What became of each job, in milliseconds.
   *
   * @param delays its response less its length
   * @param waits the part of that which was waiting, and not what slow cards or loading cost
   */
  @SuppressWarnings("ArrayRecordComponent") // They are never compared.
  record Outcome(long[] delays, long[] waits) {
    /** The jobs of several queues, one after another. */
    static Outcome join(List<Outcome> queues) {
      return queues.size() == 1
          ? queues.get(0)
          : new Outcome(
              queues.stream().flatMapToLong(queue -> Arrays.stream(queue.delays)).toArray(),
              queues.stream().flatMapToLong(queue -> Arrays.stream(queue.waits)).toArray());
    }
  }

  private final int queued;
  private final int all;
  private final long unit;
  private final PolicySpec policy;
  private final long restartCost;
  private final double maxSlowdown;
  private final Hardware hardware;
  private final Pieces pieces;
  private final RecordedJobs rows;

  /**
   * Takes the jobs and the probes, each in the order in which they join the queue.
   *
   * @param probes jobs that are each tried alone, beside the others
   * @param wholeGpus whether every capacity will be a whole number of GPUs
   */
  ScenarioReplay(
      List<PlannedJob> jobs,
      List<PlannedJob> probes,
      Scenario scenario,
      Model model,
      boolean wholeGpus,
      Hardware hardware,
      PlanOptions options) {
    this.hardware = hardware;
    List<PlannedJob> both =
        probes.isEmpty() ? jobs : Stream.concat(jobs.stream(), probes.stream()).toList();
    unit =
        wholeGpus && both.stream().allMatch(job -> job.milliGpus() % JobRow.MILLI == 0)
            ? JobRow.MILLI
            : 1;
    queued = jobs.size();
    all = both.size();

    policy = scenario.policy(model.policy());
    restartCost = options.restartCostMillis();
    maxSlowdown = options.maxSlowdown();
    pieces = new Pieces(both, model, scenario.maxTimeMillis(), unit, options);
    rows = new RecordedJobs(pieces);
  }

  Outcome run(long milliGpus) {
    long[] delays = new long[queued];
    long[] waits = policy.runsOnNodes(hardware) && !policy.preempts() ? new long[queued] : delays;
    Listener watch =
        new Listener() {
          @Override
          public void started(Engine engine, int job) {
            int row = engine.jobs().tag(job);
            if (row < queued) {
              waits[row] = engine.now() - pieces.submitTime(row);
            }
          }

          @Override
          public void finished(Engine engine, int job) {
            int whole = pieces.job(engine.jobs().tag(job));
            if (isLastPiece(engine, job)) {
              delays[whole] = pieces.delay(whole, engine.now());
            } else {
              submitNextPiece(engine, job);
            }
          }
        };
    Engine engine = policy.engine(milliGpus / unit, restartCost, rows, hardware, watch);
    for (int job = 0; job < queued; job++) {
      submit(job, engine);
    }
    engine.drain(Long.MAX_VALUE);
    return new Outcome(delays, waits);
  }

  /**
   * The same in a pool that is never short of GPUs, and has the fastest card warm for every job.
   */
  Outcome runWithoutQueue() {
    long[] ends = new long[queued];
    Arrays.setAll(ends, pieces::submitTime);
    double pace = 1 / hardware.nodes().stream().mapToDouble(Node::speed).max().orElse(1);
    for (int row = 0; row < pieces.size(); row++) {
      ends[pieces.job(row)] +=
          NodeAllocation.ticks(pieces.duration(row), pace)
              + Millis.ofSeconds(hardware.rules().drainSeconds());
    }
    return new Outcome(
        IntStream.range(0, queued).mapToLong(job -> pieces.delay(job, ends[job])).toArray(),
        new long[queued]);
  }

  /**
   * When each probe ends. One replay runs through the log, and each probe goes into a copy of it.
   */
  List<ProbeEnd> probeEnds(long milliGpus) {
    Engine engine =
        policy.engine(milliGpus / unit, restartCost, rows, hardware, new ProbeWatch(Pieces.NONE));
    List<ProbeEnd> ends = new ArrayList<>();
    int next = 0;
    for (int probe = queued; probe < all; probe++) {
      for (; next < queued && pieces.submitTime(next) <= pieces.submitTime(probe); next++) {
        submit(next, engine);
      }
      ends.add(follow(probe, engine, next));
    }
    return ends;
  }

  private ProbeEnd follow(int probe, Engine engine, int next) {
    ProbeWatch watch = new ProbeWatch(probe);
    Engine copy = engine.fork(watch);
    submit(probe, copy);
    double unsafeFrom = (double) copy.now() + maxSlowdown * (double) pieces.duration(probe);
    for (int later = next; later < queued && watch.end == UNFINISHED; later++) {
      if (later - next >= MOST_ARRIVALS_A_PROBE && (double) copy.now() > unsafeFrom) {
        return new ProbeEnd(pieces.delay(probe, copy.now()), true);
      }
      submit(later, copy);
    }
    if (watch.end == UNFINISHED) {
      copy.drain(Long.MAX_VALUE);
    }
    return new ProbeEnd(pieces.delay(probe, watch.end), false);
  }

  private void submit(int job, Engine engine) {
    engine.advanceTo(pieces.submitTime(job));
    rows.submit(job, engine);
  }

  private boolean isLastPiece(Engine engine, int job) {
    return pieces.next(engine.jobs().tag(job)) == Pieces.NONE;
  }

  private void submitNextPiece(Engine engine, int job) {
    rows.submit(pieces.next(engine.jobs().tag(job)), engine);
  }

  /**
   * Learns when one job ends. Without preemption, that is known as soon as its last piece starts.
   */
  private final class ProbeWatch implements Listener {
    private final int probe;
    private final boolean preempts = policy.preempts();
    long end = UNFINISHED;

    ProbeWatch(int probe) {
      this.probe = probe;
    }

    @Override
    public void started(Engine engine, int job) {
      if (!preempts && isProbe(engine, job) && isLastPiece(engine, job)) {
        end = engine.endTime(job);
      }
    }

    @Override
    public void finished(Engine engine, int job) {
      if (!isLastPiece(engine, job)) {
        submitNextPiece(engine, job);
      } else if (isProbe(engine, job)) {
        end = engine.now();
      }
    }

    private boolean isProbe(Engine engine, int job) {
      return pieces.job(engine.jobs().tag(job)) == probe;
    }
  }
}
