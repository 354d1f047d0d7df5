package dev.headroom.bridge.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.headroom.simulation.engine.Owner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DrawsTest {
  private static final long HOUR = 3_600_000;
  private static final long WEEK = JobSample.WEEK_MILLIS;

  /**
   * For 20 weeks, each of 5 users submits 4 jobs in the tenth hour of the week. A job's hold tells
   * its size.
   */
  private static List<PlannedJob> weekly(long... sizes) {
    return IntStream.range(0, 400)
        .mapToObj(
            job -> {
              long size = sizes[job % sizes.length];
              return new PlannedJob(
                  size,
                  job / 20 * WEEK + 10 * HOUR + job % 20,
                  size,
                  HOUR,
                  HOUR,
                  new Owner("user " + job % 5, ""),
                  JobGroup.TINY);
            })
        .toList();
  }

  @Test
  void aNewJobComesInAnyWeekAtATimeOfTheWeekThatTheLogHas() {
    JobSample log = new JobSample(weekly(1), 100);
    SplittableRandom random = new SplittableRandom(1);
    List<Long> times =
        Stream.generate(() -> log.newJob(1, 1, 1, Owner.UNKNOWN, random).submit())
            .limit(1_000)
            .toList();
    assertThat(times).allMatch(time -> time % WEEK / HOUR == 10);
    assertThat(times.stream().map(time -> time / WEEK).distinct()).hasSize(20);
  }

  @Test
  void aHoldComesFromTheSameBandOrTheNearestThatHasThirtyJobs() {
    List<PlannedJob> jobs = new ArrayList<>(weekly(1, 10));
    jobs.addAll(weekly(50).subList(0, 29));
    JobSample log = new JobSample(jobs, 100);
    assertThat(
            LongStream.of(1, 3, 20, 100).map(size -> log.drawHold(size, new SplittableRandom(1))))
        .containsExactly(1L, 10L, 10L, 10L);
  }

  @Test
  void growthCopiesWholeWeeksOfAUserAndMoreOfThemForALargerFactor() {
    GrowthCopies growth = new GrowthCopies(new JobSample(weekly(7), 100));
    List<PlannedJob> copies = growth.draw(1.3, new SplittableRandom(1));
    assertThat(copies)
        .hasSize(120)
        .allMatch(job -> job.hold() == 7 && job.submit() % WEEK / HOUR == 10);
    assertThat(
            copies.stream()
                .collect(Collectors.groupingBy(job -> List.of(job.owner(), job.submit() / WEEK)))
                .values())
        .allMatch(batch -> batch.size() % 4 == 0);
    assertThat(growth.draw(3, new SplittableRandom(1)))
        .hasSize(800)
        .startsWith(copies.toArray(PlannedJob[]::new));
  }

  @Test
  void mergedCountsGiveTheFiguresOfAllTheirDelays() {
    SplittableRandom random = new SplittableRandom(1);
    for (int round = 0; round < 200; round++) {
      long[] one = random.longs(1 + random.nextInt(40), 0, 30).toArray();
      long[] other = random.longs(1 + random.nextInt(40), 0, 60).toArray();
      long[] all = LongStream.concat(Arrays.stream(one), Arrays.stream(other)).sorted().toArray();
      DelayCounts merged =
          DelayCounts.of(Arrays.stream(one)).plus(DelayCounts.of(Arrays.stream(other)));
      assertThat(merged.percentileSeconds(90))
          .isEqualTo(all[(90 * all.length + 99) / 100 - 1] / 1_000.0);
      assertThat(merged.meanSeconds())
          .isCloseTo(Arrays.stream(all).average().orElseThrow() / 1_000, within(1e-12));
    }
  }
}
