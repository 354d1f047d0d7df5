package dev.headroom.benchmarks;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.AccountCaps;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.Replay;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.replay.Submission;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Schedule;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A log as one pool under each policy, on ever fewer GPUs and so with ever longer queues. */
final class ReplayMatches {
  /** Those whose decisions look at neither the whole queue nor every running job. */
  private static final List<String> POLICIES =
      List.of(
          "fcfs",
          "first-fit",
          "easy",
          "srpt",
          "srpt-np",
          "server-filling",
          "server-filling-srpt",
          "server-filling-duration");

  private ReplayMatches() {}

  private static final PolicySpec FAIR_SHARE =
      PolicySpec.parse("slurm:age=1000:size=1000:fairshare=10000");

  static List<Match> of(Product product, @Nullable Path log) throws Exception {
    List<Replay> scaled = onePool(product, log, Estimates.EXACT, 1, 0.75, 0.5);
    return POLICIES.stream()
        .map(PolicySpec::parse)
        .map(policy -> match(policy, scaled, "far under the growth of the queue"))
        .toList();
  }

  /** With the time limits as estimates. */
  static Match underSlurm(Product product, @Nullable Path log) throws Exception {
    return match(
        FAIR_SHARE,
        onePool(product, log, Estimates.LIMIT, 1, 0.75),
        "25,000 jobs a second, and at most 10");
  }

  private static Match match(PolicySpec policy, List<Replay> scaled, String target) {
    return new Match(
        policy + " on " + Words.count(scaled.get(0).jobs().size(), "real arrival"),
        target,
        0,
        0,
        scaled.stream().map(one -> contender(one, policy)).toList());
  }

  private static List<Replay> onePool(
      Product product, @Nullable Path log, Estimates estimates, double... scales) throws Exception {
    product
        .contender(
            "measure",
            1,
            "",
            "measure --pool-by none " + (log == null ? "" : Contender.quoted(log)),
            printed -> List.of())
        .run()
        .call();
    PoolRow pool =
        Collections.max(product.read(PoolRow.TABLE), Comparator.comparingLong(PoolRow::jobs));
    List<ReplayJob> jobs =
        product.read(JobRow.TABLE).stream()
            .filter(job -> job.outcome() == JobRow.Outcome.RAN && job.key().equals(pool.key()))
            .map(ReplayJob::of)
            .sorted(ReplayJob.ARRIVAL_ORDER)
            .toList();
    return DoubleStream.of(scales)
        .mapToObj(
            scale -> cutTo(jobs, Math.round(scale * pool.capacityGpus()) * JobRow.MILLI, estimates))
        .toList();
  }

  /**
   * The replay command never goes below the largest job. Here a larger one is cut to the capacity,
   * so that the queue can grow.
   */
  private static Replay cutTo(List<ReplayJob> jobs, long capacity, Estimates estimates) {
    return new Replay(
        jobs.stream()
            .map(
                job ->
                    new ReplayJob(
                        job.id(),
                        Math.min(capacity, job.milliGpus()),
                        job.submit(),
                        job.submitKnown(),
                        job.duration(),
                        job.recordedEnd(),
                        job.recordedDelay(),
                        job.recordedWait(),
                        job.timeLimit(),
                        job.user(),
                        job.account(),
                        job.model(),
                        job.speed(),
                        false,
                        Submission.NONE,
                        null))
            .toList(),
        new Replay.Setup(capacity, Hardware.NONE, AccountCaps.NONE, estimates, 0));
  }

  /** Its answer is the number of jobs that were given their whole duration. */
  private static Contender contender(Replay pool, PolicySpec policy) {
    List<ReplayJob> jobs = pool.jobs();
    // This run also warms the code up.
    Schedule once = pool.run(policy);
    // By Little's law.
    double queue =
        IntStream.range(0, jobs.size())
                .mapToDouble(number -> (double) pool.delay(number, once))
                .sum()
            / (double) (jobs.get(jobs.size() - 1).submit() - jobs.get(0).submit());
    return Contender.inProcess(
        "capacity "
            + Words.count(pool.capacity() * pool.unit() / JobRow.MILLI)
            + ", mean queue "
            + Words.fixed(queue, 0),
        jobs.size(),
        () -> {
          Schedule schedule = pool.run(policy);
          return List.of(
              (double)
                  IntStream.range(0, jobs.size())
                      .filter(
                          number ->
                              schedule.end(number) - schedule.firstStart(number)
                                  >= pool.work(number))
                      .count());
        });
  }
}
