package dev.headroom.bridge.plan;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.Band;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.data.user.UserError;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What the driver must know of the planned pools' jobs, which only executors hold. Times are in
 * milliseconds, and sizes in thousandths of a GPU.
 *
 * @param members in the order of {@link PlannedPools#members}
 * @param window that of the pools which the answer is about
 */
record LogFacts(List<Member> members, SubmitWindow window) implements Serializable {
  /**
   * The jobs of one pool that could start.
   *
   * @param recordedWaits how many of them have one
   * @param longestLimit 0 if they are estimated exactly
   * @param unusableLimits why they are estimated exactly; empty if they are not, or if that was
   *     asked for
   */
  record Member(
      PoolRow pool,
      boolean reported,
      long jobs,
      long pending,
      long leftOut,
      long recordedWaits,
      long owners,
      long firstSubmit,
      long lastSubmit,
      double runMillis,
      double work,
      long commonestSize,
      long largestJob,
      long longestLimit,
      List<JobGroup> bands,
      String unusableLimits)
      implements Serializable {
    static Member of(LoggedPool pool) {
      List<ReplayJob> jobs = pool.jobs();
      if (jobs.isEmpty()) {
        throw new UserError(
            "No job of "
                + pool.row().key()
                + " fits its capacity and its account's cap. State a larger one with --capacity or"
                + " --max-gpus.");
      }
      NavigableMap<Long, Long> sizes =
          jobs.stream()
              .collect(
                  Collectors.groupingBy(ReplayJob::milliGpus, TreeMap::new, Collectors.counting()));
      return new Member(
          pool.row(),
          pool.reported(),
          jobs.size(),
          jobs.stream().filter(ReplayJob::pending).count(),
          pool.leftOut(),
          jobs.stream().filter(ReplayJob::hasWholeWait).count(),
          jobs.stream().map(ReplayJob::owner).distinct().count(),
          jobs.get(0).submit(),
          jobs.get(jobs.size() - 1).submit(),
          jobs.stream().mapToDouble(ReplayJob::duration).sum(),
          jobs.stream().mapToDouble(ReplayJob::work).sum(),
          Collections.max(sizes.entrySet(), Map.Entry.comparingByValue()).getKey(),
          sizes.lastKey(),
          pool.longestLimit(),
          jobs.stream().map(ReplayJob::group).filter(Objects::nonNull).distinct().toList(),
          pool.unusableLimits().orElse(""));
    }
  }

  static LogFacts of(PlanTasks tasks) {
    return tasks.once(
        input ->
            new LogFacts(
                input.pools().members().stream().map(input::logged).map(Member::of).toList(),
                input.sample(input.pools().reported()).window()));
  }

  /** Of all members. */
  long jobs() {
    return members.stream().mapToLong(Member::jobs).sum();
  }

  /** Whether there is anything to anchor a replay to. */
  boolean hasWaits() {
    return reported().allMatch(member -> member.recordedWaits() > 0);
  }

  boolean hasSeveralOwners() {
    return reported().anyMatch(member -> member.owners() > 1);
  }

  /** Empty unless the jobs of every pool are estimated by their time limits. */
  OptionalLong longestLimit() {
    return reported().allMatch(member -> member.longestLimit() > 0)
        ? reported().mapToLong(Member::longestLimit).max()
        : OptionalLong.empty();
  }

  /** The work that was submitted over what today's capacity does in that time. */
  double load(PlannedPools pools) {
    return reported().mapToDouble(Member::work).sum()
        / (double) pools.capacityToday()
        / (double) Math.max(1, window.length());
  }

  long commonestSize() {
    return reported().mapToLong(Member::commonestSize).min().orElseThrow();
  }

  double meanDurationMillis() {
    return reported().mapToDouble(Member::runMillis).sum()
        / (double) reported().mapToLong(Member::jobs).sum();
  }

  boolean hasJobsOf(JobGroup band) {
    return reported().anyMatch(member -> member.bands().contains(band));
  }

  /** Of all members. */
  double runMillis() {
    return members.stream().mapToDouble(Member::runMillis).sum();
  }

  List<MoreJobs.Amount> amounts(PlanInput input, Scenario scenario) {
    return scenario.moreJobs().stream().map(change -> change.amount(input, this)).toList();
  }

  /** The group whose checks apply: new jobs count as large ones if any of them is. */
  JobGroup judgedAs(JobGroup group, PlanInput input, Scenario scenario) {
    return group == JobGroup.ADDED
            && amounts(input, scenario).stream()
                .anyMatch(
                    more ->
                        Band.of(more.largestNewJob(), input.pools().capacityToday()) == Band.LARGE)
        ? JobGroup.LARGE
        : group;
  }

  /** New jobs included. */
  long largestJob(PlanInput input, Scenario scenario) {
    return LongStream.concat(
            members.stream()
                .filter(member -> input.pools().in(scenario).contains(member.pool()))
                .mapToLong(Member::largestJob),
            amounts(input, scenario).stream().mapToLong(MoreJobs.Amount::largestNewJob))
        .max()
        .orElseThrow();
  }

  private Stream<Member> reported() {
    return members.stream().filter(Member::reported);
  }
}
