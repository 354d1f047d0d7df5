package dev.headroom.simulation.srpt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.simulation.api.Job;
import dev.headroom.simulation.api.Simulator;
import dev.headroom.simulation.policy.RandomPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Every job must end when it does in the engine. */
class PlainSrptTest {
  @Test
  void poolsThatAreRichInTiesAndEmptyJobsGetTheEnginesSchedule() {
    for (int seed = 0; seed < 3_000; seed++) {
      RandomPool pool = RandomPool.of(seed, false);
      assertSameEnds(seed, pool.capacity(), pool.jobs());
    }
  }

  @Test
  void soDoPoolsInWhichHundredsOfJobsRunAtOnce() {
    for (int seed = 0; seed < 30; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      List<Job> jobs = new ArrayList<>();
      for (long time = 0; jobs.size() < 4_000; time += random.nextInt(3) / 2) {
        long need = random.nextInt(300) == 0 ? 250 : 1 + random.nextInt(4) / 3;
        long duration = random.nextInt(160 + 2 * seed);
        jobs.add(new Job(String.format("%04d", jobs.size()), time, need, duration, duration));
      }
      assertSameEnds(seed, 400, jobs);
    }
  }

  private static void assertSameEnds(int seed, long capacity, List<Job> jobs) {
    long[] needs = jobs.stream().mapToLong(Job::gpus).distinct().sorted().toArray();
    long[] responses = new long[jobs.size()];
    Arrays.fill(responses, -1);
    PlainSrpt pool =
        new PlainSrpt(
            capacity, needs, (number, tag, response, duration) -> responses[number] = response);
    for (Job job : jobs) {
      pool.admit(job.submitTime(), Arrays.binarySearch(needs, job.gpus()), job.duration(), 0);
    }
    // One more arrival, long after, lets the others finish.
    pool.admit(1L << 40, 0, 1, 0);

    List<Job> exact =
        jobs.stream()
            .map(
                job ->
                    new Job(job.id(), job.submitTime(), job.gpus(), job.duration(), job.duration()))
            .toList();
    assertThat(responses)
        .as("seed %d", seed)
        .isEqualTo(
            Simulator.of("srpt", capacity).schedule(exact).stream()
                .mapToLong(ran -> ran.endTime() - ran.job().submitTime())
                .toArray());
  }
}
