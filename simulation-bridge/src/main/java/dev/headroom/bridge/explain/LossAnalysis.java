package dev.headroom.bridge.explain;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.JobTable;
import dev.headroom.bridge.replay.Replay;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.bridge.replay.TimeLimits;
import dev.headroom.data.table.Millis;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Replays a pool under both policies, follows one job, and tests what might explain its fate. */
final class LossAnalysis {

  /** How much of the job's time in the pool is shown before it, and after it. */
  private static final double MARGIN = 0.15;

  /**
   * On nodes, a log of fewer jobs is drawn whole, and shuffled in place of being cut into
   * stretches.
   */
  private static final int SHORT_LOG = 120;

  private final Question question;
  private final Estimates estimates;
  private final Replay replay;
  private final long largeFrom;
  private final FullSchedule lost;
  private final FullSchedule won;
  private final int followed;

  /** Takes the pool's jobs in arrival order, of which some must fit the capacity. */
  LossAnalysis(Question question, List<ReplayJob> jobs) {
    this.question = question;
    estimates = TimeLimits.estimates(question.estimates(), JobTable.of(jobs));
    replay = question.replay(jobs, estimates);
    largeFrom =
        Math.min(
            (question.capacityMilliGpus() + 1) / 2,
            replay.jobs().indexes().mapToLong(replay.jobs()::milliGpus).max().orElseThrow());
    lost = FullSchedule.of(replay, question.policy());
    won = FullSchedule.of(replay, question.baseline());
    followed =
        question.job() == null
            ? question.metric().worstHit(lost, won, largeFrom)
            : numberOf(question.job());
  }

  /**
   * Fails if the schedules give other figures than the replay's own rows for all jobs, unless that
   * had the whole site or jobs that wait for others.
   */
  void reconcile(ReplayRow ofPolicy, ReplayRow ofBaseline) {
    if (!question.site().hasNodes() && !Replay.hasDependencies(replay.jobs())) {
      reconcile(lost, ofPolicy);
      reconcile(won, ofBaseline);
    }
  }

  /**
   * Runs every test.
   *
   * @param outsideWindow the jobs of the log that lie outside the window, if there was one
   * @param synthetic whether the log is the built-in sample, which can be made again under fresh
   *     seeds
   */
  Explanation explain(List<ReplayJob> outsideWindow, boolean synthetic) {
    HeldOutComparison elsewhere = new HeldOutComparison(question, estimates, largeFrom);
    boolean isShort =
        replay.jobs().size() < SHORT_LOG
            && (replay.runsOnNodes(question.policy()) || replay.runsOnNodes(question.baseline()));
    List<ComparisonRow> fresh =
        synthetic
            ? elsewhere.underFreshSeeds()
            : isShort && outsideWindow.isEmpty() ? elsewhere.shuffled(replay.jobs()) : List.of();

    DecisionWatch watch = DecisionWatch.of(replay, question.policy(), followed);
    LossRow loss = loss(watch);
    long submit = lost.job(followed).submit();
    long end = Math.max(lost.end(followed), won.end(followed));
    long margin = Math.max(1_000, Math.round(MARGIN * (double) (end - submit)));
    List<DelayShareRow> shares = new ArrayList<>();
    List<OccupancyRow> occupancy = new ArrayList<>();
    List<CardAccountingRow> cards = new ArrayList<>();
    List<NodeTimelineRow> timeline = new ArrayList<>();
    Set<Integer> shownNodes = NodeTimelineRow.shownNodes(List.of(lost, won), followed);
    long drawnFrom = isShort ? Long.MIN_VALUE : submit - margin;
    long drawnTo =
        NodeTimelineRow.end(
            List.of(lost, won), shownNodes, drawnFrom, isShort ? Long.MAX_VALUE : end + margin);
    for (FullSchedule record : List.of(lost, won)) {
      String policy = (record.equals(lost) ? question.policy() : question.baseline()).toString();
      shares.addAll(
          DelayShareRow.of(policy, false, record.numbers(0).mapToLong(record::delay).toArray()));
      shares.addAll(
          DelayShareRow.of(
              policy, true, record.numbers(largeFrom).mapToLong(record::delay).toArray()));
      occupancy.addAll(
          OccupancyRow.of(
              policy,
              record,
              followed,
              largeFrom,
              Math.max(lost.job(0).submit(), submit - margin),
              end + margin));
      cards.addAll(CardAccountingRow.of(policy, record));
      timeline.addAll(NodeTimelineRow.of(policy, record, shownNodes, drawnFrom, drawnTo));
    }
    return new Explanation(
        loss,
        List.of(
            AccountingRow.of(question.policy().toString(), lost),
            AccountingRow.of(question.baseline().toString(), won)),
        watch.decisions(),
        new Interventions(question, lost, won, followed, largeFrom).rows(loss, watch),
        List.of(
            ComparisonRow.of(
                ComparisonRow.EXACT_ESTIMATES,
                question,
                question.replay(replay.jobs(), Estimates.EXACT),
                largeFrom),
            ComparisonRow.of(
                ComparisonRow.NO_RESTART_COST,
                question,
                question.replay(replay.jobs(), estimates, 0),
                largeFrom)),
        !fresh.isEmpty()
            ? fresh
            : outsideWindow.isEmpty()
                ? elsewhere.inStretches(replay.jobs(), submit, end)
                : elsewhere.inStretches(outsideWindow, submit + 1, submit),
        shares,
        occupancy,
        cards,
        watch.candidates(),
        timeline);
  }

  private LossRow loss(DecisionWatch watch) {
    double policy = question.metric().of(lost, largeFrom);
    double baseline = question.metric().of(won, largeFrom);
    ReplayJob job = lost.job(followed);
    return new LossRow(
        question.pool().trace(),
        question.pool().pool(),
        question.policy().toString(),
        question.baseline().toString(),
        (double) question.capacityMilliGpus() / JobRow.MILLI,
        question.metric(),
        (double) largeFrom / JobRow.MILLI,
        policy,
        baseline,
        policy - baseline,
        baseline == 0 ? null : (policy - baseline) / baseline,
        replay.jobs().size(),
        lost.meanDelaySeconds(),
        won.meanDelaySeconds(),
        job.id(),
        job.gpus(),
        Millis.toSeconds(job.submit()),
        Millis.toSeconds(job.duration()),
        Millis.toSeconds(lost.delay(followed)),
        Millis.toSeconds(won.delay(followed)),
        watch.passedOver(),
        watch.fitted());
  }

  private int numberOf(String id) {
    return IntStream.range(0, replay.jobs().size())
        .filter(number -> replay.jobs().id(number).equals(id))
        .findFirst()
        .orElseThrow(
            () ->
                new UserError(
                    "The job "
                        + Words.quote(id)
                        + " is not among those replayed in "
                        + question.pool()
                        + ". Give the job_id of a job that ran there and fits the capacity."));
  }

  private static void reconcile(FullSchedule record, ReplayRow row) {
    List<Number> recomputed =
        List.of(
            record.numbers(0).count(),
            record.meanDelaySeconds(),
            Metric.LARGE_DELAY.of(record, 0),
            (long) record.runs().size() - row.jobs());
    List<Number> stored =
        List.of(row.jobs(), row.meanDelayS(), row.maxDelayS(), requireNonNull(row.preemptions()));
    if (!recomputed.equals(stored)) {
      throw new IllegalStateException(
          "The explanation's schedule gives " + recomputed + " and the replay " + row);
    }
  }
}
