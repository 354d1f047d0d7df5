package dev.headroom.bridge.replay;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Listener;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Submits what follows a job that has ended: its next piece, or else the jobs that waited for it.
 * It hands all events on to another listener.
 */
final class Sequels implements Listener {
  private final JobTable jobs;
  private final EngineJobs rows;
  private final Dependencies dependencies;
  private final Listener listener;

  /** How many tasks of each throttled array have ended. */
  private final Map<Integer, Integer> ended;

  Sequels(JobTable jobs, EngineJobs rows, Dependencies dependencies, Listener listener) {
    this(jobs, rows, dependencies, listener, Map.of());
  }

  private Sequels(
      JobTable jobs,
      EngineJobs rows,
      Dependencies dependencies,
      Listener listener,
      Map<Integer, Integer> ended) {
    this.jobs = jobs;
    this.rows = rows;
    this.dependencies = dependencies;
    this.listener = listener;
    this.ended = new HashMap<>(ended);
  }

  /** For a fork of the engine. */
  Sequels copyFor(Listener other) {
    return new Sequels(jobs, rows, dependencies, other, ended);
  }

  @Override
  public void started(Engine engine, int job) {
    listener.started(engine, job);
  }

  @Override
  public void preempted(Engine engine, int job) {
    listener.preempted(engine, job);
  }

  @Override
  public void finished(Engine engine, int handle) {
    listener.finished(engine, handle);
    int row = engine.jobs().tag(handle);
    if (rows.next(row) != EngineJobs.NONE) {
      engine.submitAt(engine.now(), rows.next(row));
      return;
    }
    int job = rows.job(row);
    dependencies
        .followersOf(job)
        .forEach(follower -> engine.submitAt(jobs.firstSubmitted(follower), follower));
    List<Integer> throttled = dependencies.throttledIn(jobs.array(job));
    int next = throttled.isEmpty() ? 0 : ended.merge(jobs.array(job), 1, Integer::sum) - 1;
    if (next < throttled.size()) {
      engine.submitAt(jobs.firstSubmitted(throttled.get(next)), throttled.get(next));
    }
  }
}
