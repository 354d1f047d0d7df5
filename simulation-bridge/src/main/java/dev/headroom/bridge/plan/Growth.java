package dev.headroom.bridge.plan;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.data.table.Millis;
import dev.headroom.data.user.Words;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** More of the log's own work, so that its GPU time grows by a factor. */
public record Growth(String typed, double factor) implements MoreJobs {
  @Override
  public List<ReplayJob> jobs(PlanInput input, List<PoolRow> queue, int earlier, int draw) {
    return dependsOnChance()
        ? input.growth(queue).draw(factor, input.random(PlanInput.Purpose.GROWTH, 0, draw))
        : List.of();
  }

  @Override
  public Amount amount(PlanInput input, LogFacts facts) {
    return new Amount((factor - 1) * (double) facts.jobs(), (factor - 1) * facts.runMillis(), 0);
  }

  @Override
  public boolean dependsOnChance() {
    return factor > 1;
  }

  @Override
  public double growth() {
    return factor;
  }

  @Override
  public void check(ChangeChecks checks) {
    if (!dependsOnChance()) {
      return;
    }
    long period = GrowthCopies.periodMillis(checks.facts().window().length());
    if (period < JobSample.WEEK_MILLIS) {
      checks.note(
          "The log covers under two weeks, so growth copies stretches of "
              + Words.duration(Millis.toSeconds(period))
              + " in place of weeks.");
    }
    double reached =
        checks
            .tasks()
            .map(
                IntStream.range(0, checks.input().options().seeds()).boxed().toList(),
                (sent, draw) -> {
                  List<PoolRow> pools = sent.pools().members();
                  return sent.growth(pools).factorOf(jobs(sent, pools, 0, draw));
                })
            .stream()
            .collect(Collectors.averagingDouble(each -> each));
    if (Math.abs(reached - factor) > ChangeChecks.NOTABLE_MISS * (factor - 1)) {
      checks.note(
          "The log's work comes in batches too large for --"
              + typed
              + ": the copies raise its GPU time "
              + Words.fixed(reached, 2)
              + " times on average.");
    }
  }
}
