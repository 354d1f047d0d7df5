package dev.headroom.bridge.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.headroom.bridge.replay.DelayCounts;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.replay.Submission;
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

  /** For 20 weeks, each of 5 users submits 4 jobs in the tenth hour of the week. */
  private static List<ReplayJob> weekly() {
    return IntStream.range(0, 400)
        .mapToObj(
            job ->
                new ReplayJob(
                    "",
                    1,
                    job / 20 * WEEK + 10 * HOUR + job % 20,
                    true,
                    HOUR,
                    0,
                    0,
                    0,
                    HOUR,
                    "user " + job % 5,
                    "",
                    "",
                    1,
                    false,
                    Submission.NONE,
                    JobGroup.TINY))
        .toList();
  }

  @Test
  void aNewJobComesInAnyWeekAtATimeOfTheWeekThatTheLogHas() {
    JobSample log = new JobSample(weekly());
    SplittableRandom random = new SplittableRandom(1);
    List<Long> times = Stream.generate(() -> log.drawTime(random)).limit(1_000).toList();
    assertThat(times).allMatch(time -> time % WEEK / HOUR == 10);
    assertThat(times.stream().map(time -> time / WEEK).distinct()).hasSize(20);
  }

  @Test
  void stragglersDrawNoCopyAndNoNewJobIntoTheirEmptyWeeks() {
    List<ReplayJob> jobs = new ArrayList<>(weekly());
    SubmitWindow clean = new JobSample(jobs).window();
    assertThat(clean).isEqualTo(new SubmitWindow(10 * HOUR, 19 * WEEK + 10 * HOUR + 19));
    LongStream.of(-30, -4, 40)
        .forEach(weeks -> jobs.add(jobs.get(0).submittedAt(jobs.get(0).submit() + weeks * WEEK)));
    JobSample log = new JobSample(jobs);
    assertThat(log.window()).isEqualTo(clean);
    assertThat(new GrowthCopies(log).draw(1.5, new SplittableRandom(1)))
        .hasSize(200)
        .allMatch(job -> clean.contains(job.submit()));
  }

  @Test
  void theMapBeginsAtTheCommonestSize() {
    assertThat(WaitMap.sizes(256_000, 1_000))
        .startsWith(1_000, 4_000, 16_000, 32_000)
        .endsWith(256_000);
    assertThat(WaitMap.sizes(16_000, 8_000)).containsExactly(8_000, 10_000, 12_000, 14_000, 16_000);
  }

  @Test
  void growthCopiesWholeWeeksOfAUserAndMoreOfThemForALargerFactor() {
    GrowthCopies growth = new GrowthCopies(new JobSample(weekly()));
    List<ReplayJob> copies = growth.draw(1.3, new SplittableRandom(1));
    assertThat(copies)
        .hasSize(120)
        .allMatch(job -> !job.hasWholeWait() && job.submit() % WEEK / HOUR == 10);
    assertThat(
            copies.stream()
                .collect(Collectors.groupingBy(job -> List.of(job.owner(), job.submit() / WEEK)))
                .values())
        .allMatch(batch -> batch.size() % 4 == 0);
    assertThat(growth.draw(3, new SplittableRandom(1)))
        .hasSize(800)
        .startsWith(copies.toArray(ReplayJob[]::new));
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
