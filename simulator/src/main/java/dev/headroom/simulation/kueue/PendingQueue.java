package dev.headroom.simulation.kueue;

import static java.util.Objects.requireNonNull;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.site.Cohorts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The waiting Workloads of one ClusterQueue. Those that are alike stand in one line, and only its
 * first is ever tried.
 */
final class PendingQueue {

  final Cohorts.Queue rules;
  final boolean isStrict;

  /** Whether a cycle has to look at it, since it or its cohorts have changed. */
  boolean isStirred;

  private final Engine engine;
  private final Map<Integer, PriorityQueue<Workload>> lines = new HashMap<>();

  /** The first job of each line, in order. */
  private final List<Workload> firsts = new ArrayList<>();

  PendingQueue(Engine engine, Cohorts.Queue rules, boolean isStrict) {
    this.engine = engine;
    this.rules = rules;
    this.isStrict = isStrict;
  }

  boolean isEmpty() {
    return firsts.isEmpty();
  }

  void add(Workload workload) {
    PriorityQueue<Workload> line =
        lines.computeIfAbsent(
            sizeClass(workload), any -> new PriorityQueue<>(Workload.FIRST_TO_ADMIT));
    firsts.remove(line.peek());
    line.add(workload);
    listFirst(line);
  }

  /** Takes a job that {@link #head} has given. */
  void remove(Workload workload) {
    PriorityQueue<Workload> line = requireNonNull(lines.get(sizeClass(workload)));
    firsts.remove(line.remove());
    listFirst(line);
  }

  /**
   * What it offers to a cycle: under StrictFIFO its first job, and otherwise its first that can
   * start. Null if it has none.
   */
  @Nullable Assignment head(Admitted admitted) {
    for (int index = 0; index < firsts.size(); index++) {
      Workload workload = firsts.get(index);
      if ((isStrict || Assignment.mayStart(admitted, rules, workload))
          && !engine.isAtLimit(sizeClass(workload))) {
        Assignment assignment = Assignment.of(admitted, rules, workload);
        if (isStrict || (assignment != null && assignment.mode() != Assignment.Mode.BLOCKED)) {
          return assignment;
        }
      }
    }
    return null;
  }

  private void listFirst(PriorityQueue<Workload> line) {
    if (!line.isEmpty()) {
      firsts.add(
          -1 - Collections.binarySearch(firsts, line.element(), Workload.FIRST_TO_ADMIT),
          line.element());
    }
  }

  private int sizeClass(Workload workload) {
    return engine.jobs().sizeClass(workload.job);
  }
}
