package dev.headroom.bridge.plan;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.data.table.Millis;
import dev.headroom.data.user.Words;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** New jobs of one size and length, at a rate. Their time limit is their length. */
public record AddAtRate(String typed, long milliGpus, long lengthMillis, double jobsAWeek)
    implements MoreJobs {
  @Override
  public List<ReplayJob> jobs(PlanInput input, List<PoolRow> queue, int earlier, int draw) {
    JobSample log = input.sample(input.pools().reported());
    SplittableRandom random = input.random(PlanInput.Purpose.ADDED, earlier, draw);
    return LongStream.range(0, count(log.window()))
        .mapToObj(
            any ->
                ReplayJob.madeUp("", milliGpus, log.drawTime(random), lengthMillis, lengthMillis))
        .toList();
  }

  @Override
  public Amount amount(PlanInput input, LogFacts facts) {
    double count = (double) count(facts.window());
    return new Amount(count, count * (double) lengthMillis, milliGpus);
  }

  @Override
  public void check(ChangeChecks checks) {
    SubmitWindow window = checks.facts().window();
    if (Math.abs((double) count(window) - asked(window))
        > ChangeChecks.NOTABLE_MISS * asked(window)) {
      checks.note(
          "The log covers "
              + Words.duration(Millis.toSeconds(window.length()))
              + ", in which --"
              + typed
              + " would bring "
              + Words.significant(asked(window), 2)
              + " jobs. Each repeat has "
              + Words.count(count(window))
              + ".");
    }
  }

  @Override
  public boolean dependsOnChance() {
    return true;
  }

  /** The nearest whole number of jobs, and at least one. */
  private long count(SubmitWindow window) {
    return Math.max(1, Math.round(asked(window)));
  }

  private double asked(SubmitWindow window) {
    return jobsAWeek * (double) window.length() / (double) JobSample.WEEK_MILLIS;
  }
}
