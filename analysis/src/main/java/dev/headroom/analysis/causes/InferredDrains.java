package dev.headroom.analysis.causes;

import dev.headroom.analysis.evidence.InferredOutageRow;
import dev.headroom.analysis.queue.LogClock;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Reason;
import dev.headroom.ingest.tables.PoolKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The inferred outages of one pool, as they bear on each job. */
final class InferredDrains {
  private record Named(InferredOutageRow outage, Reason reason) {}

  /** Those that have not ended, in order of time. */
  private final Deque<Named> ahead = new ArrayDeque<>();

  InferredDrains(List<InferredOutageRow> outages, PoolKey pool, LogClock clock) {
    outages.stream()
        .filter(outage -> outage.key().equals(pool))
        .forEach(
            outage ->
                ahead.add(
                    new Named(
                        outage,
                        new Reason(
                            Reason.Kind.DOWNTIME,
                            "outage on " + clock.day(outage.fromMs()),
                            true))));
  }

  /**
   * Takes jobs in arrival order. In a drain, a job does not start if its time limit would reach
   * into the outage.
   */
  List<Line.Drain> of(QueuedJob job) {
    while (!ahead.isEmpty() && ahead.getFirst().outage.toMs() <= job.arrival()) {
      ahead.removeFirst();
    }
    List<Line.Drain> drains = new ArrayList<>(0);
    for (Named named : ahead) {
      long reaches = named.outage.fromMs() - Math.max(0, job.request().timeLimit() - 1);
      if (reaches >= job.waitEnd()) {
        break;
      }
      long since = Math.max(reaches, named.outage.drainFromMs());
      if (since < job.waitEnd()) {
        drains.add(
            new Line.Drain(
                named.reason,
                since <= job.arrival() ? Long.MIN_VALUE : since,
                named.outage.toMs()));
      }
    }
    return drains;
  }
}
