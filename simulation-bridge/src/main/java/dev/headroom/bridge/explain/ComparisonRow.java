package dev.headroom.bridge.explain;

import dev.headroom.bridge.replay.JobTable;
import dev.headroom.bridge.replay.Replay;
import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Millis;
import dev.headroom.data.table.Table;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A row of the alternatives table, or of the elsewhere table. */
public record ComparisonRow(
    @Doc("What was changed, or which stretch or seed this is.") String name,
    @Doc(value = "The first submission, on the log's clock.", unit = "s") double fromS,
    @Doc(value = "The last.", unit = "s") double toS,
    @Doc(value = "The jobs that were replayed.", unit = "jobs") long jobs,
    @Doc(value = "The large ones among them.", unit = "jobs") long largeJobs,
    @Doc(
            value =
                "The metric under the policy; empty where it needs a large job and there is none.",
            unit = "s")
        @Nullable Double policyS,
    @Doc(value = "Under the baseline.", unit = "s") @Nullable Double baselineS,
    @Doc(value = "The difference; above 0 where the policy lost.", unit = "s")
        @Nullable Double lossS)
    implements Serializable {
  public static final Table<ComparisonRow> ALTERNATIVES =
      Table.of(
          "alternatives",
          ComparisonRow.class,
          "An explanation: both policies again, with exact estimates and with no restart cost.");
  public static final Table<ComparisonRow> ELSEWHERE =
      Table.of(
          "elsewhere",
          ComparisonRow.class,
          "An explanation: both policies on other stretches of the log or, for the sample and for a"
              + " short log on nodes, under fresh seeds.");

  public static final String EXACT_ESTIMATES = "exact estimates";

  /** Starts the name of a row whose jobs are a part of the log. */
  public static final String STRETCH = "stretch ";

  /** Starts the name of a row whose jobs are those of the log in another order. */
  public static final String SHUFFLE = "shuffle ";

  public static final String NO_RESTART_COST = "no restart cost";

  static ComparisonRow of(String name, Question question, Replay replay, long largeFrom) {
    JobTable jobs = replay.jobs();
    long large = jobs.indexes().filter(job -> jobs.milliGpus(job) >= largeFrom).count();
    double from = Millis.toSeconds(jobs.get(0).submit());
    double to = Millis.toSeconds(jobs.get(jobs.size() - 1).submit());
    if (large == 0 && question.metric() == Metric.LARGE_DELAY) {
      return new ComparisonRow(name, from, to, jobs.size(), 0, null, null, null);
    }
    double policy = question.metric().of(FullSchedule.of(replay, question.policy()), largeFrom);
    double baseline = question.metric().of(FullSchedule.of(replay, question.baseline()), largeFrom);
    return new ComparisonRow(
        name, from, to, jobs.size(), large, policy, baseline, policy - baseline);
  }
}
