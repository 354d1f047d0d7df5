package dev.headroom.bridge.plan;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.ReplayJob;
import java.util.List;

/** A change that brings jobs beside the log's own. */
public interface MoreJobs extends Change {
  /**
   * What a change brings in one draw, near enough to check it before any is made.
   *
   * @param largestNewJob in thousandths of a GPU; 0 where it only copies the log's own
   */
  record Amount(double jobs, double runMillis, long largestNewJob) {}

  /**
   * Its jobs in one draw, in any order.
   *
   * @param queue the pools whose GPUs they will wait for
   * @param earlier how many changes of its kind the scenario has before it, so that their draws
   *     differ
   */
  List<ReplayJob> jobs(PlanInput input, List<PoolRow> queue, int earlier, int draw);

  Amount amount(PlanInput input, LogFacts facts);

  /** Refuses it, or notes that it cannot be made quite as it was asked for. */
  void check(ChangeChecks checks);

  /** Whether anything in it is left to chance. */
  boolean dependsOnChance();

  /**
   * The factor on the log's own work. Copies of that count as the log's own jobs, and not as new.
   */
  default double growth() {
    return 1;
  }
}
