package dev.headroom.simulation.api;

import dev.headroom.simulation.policy.Policies;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.RecordedJobs;
import dev.headroom.simulation.workload.Schedule;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** A pool of interchangeable GPUs under one policy. Immutable, and safe to share among threads. */
public final class Simulator {
  private final PolicySpec policy;
  private final long gpus;
  private final long restartCost;

  private Simulator(PolicySpec policy, long gpus, long restartCost) {
    if (gpus < 1) {
      throw new IllegalArgumentException("Invalid gpus: " + gpus + " (at least 1)");
    }
    if (restartCost < 0) {
      throw new IllegalArgumentException("Invalid restartCost: " + restartCost + " (at least 0)");
    }
    this.policy = policy;
    this.gpus = gpus;
    this.restartCost = restartCost;
  }

  /**
   * A pool under one of the {@link #policies}, where preemption costs nothing. Settings follow the
   * name, as in {@code conservative:window=3600}. A plain number is in the unit of the jobs' times,
   * which is taken to be seconds for a time such as {@code 24h}, and for the defaults.
   */
  public static Simulator of(String policy, long gpus) {
    return new Simulator(PolicySpec.parse(policy), gpus, 0);
  }

  /** The names of the policies, as the command line spells them. */
  public static List<String> policies() {
    return Policies.names();
  }

  /** The same pool, where each preemption adds this much to a job's duration and its estimate. */
  public Simulator withRestartCost(long cost) {
    return new Simulator(policy, gpus, cost);
  }

  /**
   * Runs every job to its end.
   *
   * @return the jobs in arrival order
   * @throws IllegalArgumentException if a job needs more GPUs than the pool has, or the schedule
   *     would pass the time 2^61
   */
  public List<ScheduledJob> schedule(Collection<Job> jobs) {
    List<Job> ordered =
        jobs.stream()
            .sorted(Comparator.comparingLong(Job::submitTime).thenComparing(Job::id))
            .toList();
    Schedule schedule =
        new RecordedJobs(
                column(ordered, Job::submitTime),
                column(ordered, Job::gpus),
                column(ordered, Job::duration),
                column(ordered, Job::estimate))
            .schedule(gpus, restartCost, policy);
    return IntStream.range(0, ordered.size())
        .mapToObj(
            n ->
                new ScheduledJob(
                    ordered.get(n),
                    schedule.firstStart(n),
                    schedule.end(n),
                    schedule.preemptions(n)))
        .toList();
  }

  private static long[] column(List<Job> jobs, ToLongFunction<Job> field) {
    return jobs.stream().mapToLong(field).toArray();
  }
}
