package dev.headroom.simulation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.simulation.workload.RecordedJobs;
import dev.headroom.simulation.workload.Schedule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the engine offers a policy that has a memory and a clock of its own. */
class EngineTest {
  private static final long PAUSE = 100;

  /** Starts no job until a pause after the last start of one of its size. */
  private static final class PausingPolicy implements Policy {
    private final Engine engine;
    private final List<Integer> waiting = new ArrayList<>();
    private final Map<Long, Long> pausedUntil = new HashMap<>();

    PausingPolicy(Engine engine) {
      this.engine = engine;
    }

    @Override
    public void admit(int job) {
      if (!engine.jobs().isRunning(job)) {
        waiting.add(job);
      }
    }

    @Override
    public boolean startsAllThatFit() {
      return false;
    }

    @Override
    public void inherit(Policy earlier) {
      pausedUntil.putAll(((PausingPolicy) earlier).pausedUntil);
    }

    @Override
    public void decide() {
      for (Integer job : List.copyOf(waiting)) {
        long size = engine.need(job);
        if (pausedUntil.getOrDefault(size, 0L) > engine.now()) {
          engine.wakeAt(pausedUntil.get(size));
        } else {
          engine.start(job);
          waiting.remove(job);
          pausedUntil.put(size, engine.now() + PAUSE);
        }
      }
    }
  }

  private final RecordedJobs jobs =
      new RecordedJobs(
          new long[] {0, 10, 20}, new long[] {1, 2, 1}, new long[] {5, 5, 5}, new long[] {5, 5, 5});
  private final Schedule schedule = new Schedule(3);

  @Test
  void aPolicyHoldsBackAJobThatFitsAndIsWokenInAnEmptyPool() {
    jobs.run(new Engine(8, 0, jobs, null, false, PausingPolicy::new, schedule));
    assertThat(IntStream.range(0, 3).mapToLong(schedule::firstStart))
        .containsExactly(0L, 10L, 100L);
  }

  @Test
  void aForkRemembersJobsThatEndedBeforeIt() {
    Engine engine = new Engine(8, 0, jobs, null, false, PausingPolicy::new, new Schedule(3));
    engine.admit(jobs, 3);
    engine.fork(schedule).runThrough(Long.MAX_VALUE);
    assertThat(schedule.firstStart(2)).isEqualTo(100);
  }
}
