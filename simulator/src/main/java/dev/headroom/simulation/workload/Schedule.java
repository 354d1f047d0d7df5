package dev.headroom.simulation.workload;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Listener;
import dev.headroom.simulation.nodes.NodeAllocation;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What ran in a replay: each job's first start, its end and its preemptions, by its tag. Times are
 * in ticks.
 */
public final class Schedule implements Listener {
  /**
   * A job holding its GPUs over {@code [start, end)}.
   *
   * @param place null where the GPUs are interchangeable
   */
  public record Run(int job, long start, long end, boolean preempted, @Nullable Place place) {}

  /**
   * Where a run was on nodes.
   *
   * @param needs what it held of each node, by the node's number
   */
  public record Place(NodeAllocation allocation, Map<Integer, Long> needs) {}

  private final long[] arrivals;
  private final long[] firstStarts;

  /** Of a job that is running, its latest start. */
  private final long[] ends;

  private final int[] preemptions;
  private final @Nullable Consumer<Run> runs;

  public Schedule(int jobs) {
    this(jobs, null);
  }

  /** Also hands on each run as it ends, unless that is null. */
  public Schedule(int jobs, @Nullable Consumer<Run> runs) {
    arrivals = new long[jobs];
    firstStarts = new long[jobs];
    ends = new long[jobs];
    preemptions = new int[jobs];
    this.runs = runs;
  }

  /** When it began to wait, which for a job that depends on another is known only in the replay. */
  public long arrival(int job) {
    return arrivals[job];
  }

  public long firstStart(int job) {
    return firstStarts[job];
  }

  public long end(int job) {
    return ends[job];
  }

  public int preemptions(int job) {
    return preemptions[job];
  }

  @Override
  public void started(Engine engine, int job) {
    int tag = engine.jobs().tag(job);
    ends[tag] = engine.now();
    if (preemptions[tag] == 0) {
      arrivals[tag] = engine.jobs().submitTime(job);
      firstStarts[tag] = engine.now();
    }
  }

  @Override
  public void preempted(Engine engine, int job) {
    preemptions[engine.jobs().tag(job)]++;
    stop(engine, job, engine.now(), true);
  }

  @Override
  public void finished(Engine engine, int job) {
    stop(engine, job, engine.now(), false);
  }

  /** Records the end of a running job that is about to be withdrawn from its engine. */
  public void willFinish(Engine engine, int job) {
    stop(engine, job, engine.endTime(job), false);
  }

  private void stop(Engine engine, int job, long end, boolean preempted) {
    int tag = engine.jobs().tag(job);
    if (runs != null) {
      Optional<Place> place =
          engine
              .nodes()
              .map(
                  nodes ->
                      new Place(
                          nodes.allocation(job),
                          nodes.pool().byNode(nodes.allocation(job).gpus(), engine.need(job))));
      runs.accept(new Run(tag, ends[tag], end, preempted, place.orElse(null)));
    }
    ends[tag] = end;
  }
}
