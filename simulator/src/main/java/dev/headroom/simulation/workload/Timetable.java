package dev.headroom.simulation.workload;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Listener;

/** The first start, the end and the preemptions of each job of a run, by its number. */
public final class Timetable implements Listener {
  private final long[] firstStarts;
  private final long[] ends;
  private final int[] preemptions;

  public Timetable(int jobs) {

    firstStarts = new long[jobs];
    ends = new long[jobs];
    preemptions = new int[jobs];
  }

  public long firstStart(int number) {
    return firstStarts[number];
  }

  public long end(int number) {
    return ends[number];
  }

  public int preemptions(int number) {
    return preemptions[number];
  }

  @Override
  public void started(Engine engine, int job) {
    int number = engine.jobs().number(job);
    if (preemptions[number] == 0) {
      firstStarts[number] = engine.now();
    }
  }

  @Override
  public void preempted(Engine engine, int job) {
    preemptions[engine.jobs().number(job)]++;
  }

  @Override
  public void finished(Engine engine, int job) {
    ends[engine.jobs().number(job)] = engine.now();
  }
}
