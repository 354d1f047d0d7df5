package dev.headroom.bridge.plan;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.PoolJobs;
import java.io.Serializable;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;

/**
 * What the driver must know of the planned pools' jobs, which only executors hold. Times are in
 * milliseconds.
 *
 * @param members in the order of {@link PlannedPools#members}
 */
record LogFacts(List<Member> members) {
  /**
   * The jobs of one pool that could start.
   *
   * @param unusableLimits why they are estimated exactly; empty if they are not, or if that was
   *     asked for
   */
  record Member(
      PoolRow pool,
      boolean reported,
      long jobs,
      long leftOut,
      long firstSubmit,
      long lastSubmit,
      double runMillis,
      long largestJob,
      long longestLimit,
      List<JobGroup> bands,
      String unusableLimits)
      implements Serializable {
    static Member of(LoggedPool pool) {
      PoolJobs jobs = pool.jobs();
      LongSummaryStatistics submits = jobs.indexes().mapToLong(jobs::submit).summaryStatistics();
      return new Member(
          pool.row(),
          pool.isReported(),
          jobs.size(),
          pool.leftOut(),
          submits.getMin(),
          submits.getMax(),
          jobs.indexes().mapToDouble(jobs::duration).sum(),
          jobs.indexes().mapToLong(jobs::milliGpus).max().orElse(0),
          jobs.indexes().mapToLong(jobs::timeLimit).max().orElse(0),
          jobs.indexes().mapToObj(pool::band).distinct().map(JobGroup::of).toList(),
          pool.unusableLimits().orElse(""));
    }
  }

  static LogFacts of(PlanTasks tasks) {
    return new LogFacts(
        tasks.map(tasks.input().pools().members(), (input, pool) -> Member.of(input.logged(pool))));
  }

  /** Of all members. */
  long jobs() {
    return members.stream().mapToLong(Member::jobs).sum();
  }

  long firstSubmit() {
    return reported().mapToLong(Member::firstSubmit).min().orElseThrow();
  }

  long lastSubmit() {
    return reported().mapToLong(Member::lastSubmit).max().orElseThrow();
  }

  long spanMillis() {
    return lastSubmit() - firstSubmit();
  }

  double meanDurationMillis() {
    return reported().mapToDouble(Member::runMillis).sum()
        / (double) reported().mapToLong(Member::jobs).sum();
  }

  boolean hasJobsOf(JobGroup band) {
    return reported().anyMatch(member -> member.bands().contains(band));
  }

  /** In thousandths of a GPU, new jobs included. */
  long largestJob(PlanInput input, Scenario scenario) {
    return Stream.of(
            members.stream()
                .filter(member -> input.pools().in(scenario).contains(member.pool()))
                .map(Member::largestJob),
            scenario.all(Change.AddAtRate.class).stream().map(Change.AddAtRate::milliGpus),
            input.fileJobs(scenario).stream().map(FileJob::milliGpus))
        .flatMapToLong(sizes -> sizes.mapToLong(Long::longValue))
        .max()
        .orElseThrow();
  }

  private Stream<Member> reported() {
    return members.stream().filter(Member::reported);
  }
}
