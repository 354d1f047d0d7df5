package dev.headroom.export.explain;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.explain.ComparisonRow;
import dev.headroom.bridge.explain.DelayShareRow;
import dev.headroom.bridge.explain.ExplainOptions;
import dev.headroom.bridge.explain.Explanation;
import dev.headroom.bridge.explain.InterventionRow;
import dev.headroom.bridge.explain.LossRow;
import dev.headroom.bridge.explain.Metric;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.data.store.Tables;
import dev.headroom.data.table.CsvWriter;
import dev.headroom.data.table.Millis;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.FidelitySentences;
import dev.headroom.ingest.record.LogPeriod;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.TraceRow;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** An explanation in plain sentences. */
public record LossSentences(
    Explanation explanation,
    TraceRow trace,
    ExplainOptions options,
    Optional<String> fidelity,
    boolean agreesWithReplay,
    long nodes) {

  public static LossSentences read(Tables tables, ExplainOptions options, Explanation explanation)
      throws IOException {
    TraceRow trace = TraceRow.named(tables, explanation.loss().trace());
    LossRow loss = explanation.loss();
    List<FidelityRow> fidelity =
        tables.read(FidelityRow.TABLE).stream()
            .filter(row -> row.key().equals(new PoolKey(loss.trace(), loss.pool())))
            .filter(row -> row.holds() == options.holds())
            .toList();
    return new LossSentences(
        explanation,
        trace,
        options,
        FidelitySentences.warning(fidelity, List.of(loss.baseline(), loss.policy())),
        tables.read(ReplayRow.TABLE).stream()
            .filter(
                row ->
                    row.key().equals(new PoolKey(loss.trace(), loss.pool()))
                        && row.sizeClass().equals(ReplayRow.ALL_SIZES)
                        && row.capacityGpus() == loss.capacityGpus())
            .noneMatch(
                row ->
                    (row.policy().equals(loss.policy()) && row.meanDelayS() != loss.meanDelayS())
                        || (row.policy().equals(loss.baseline())
                            && row.meanDelayS() != loss.baselineMeanDelayS())),
        tables.read(NodeRow.TABLE).stream()
            .filter(row -> row.key().equals(new PoolKey(loss.trace(), loss.pool())))
            .count());
  }

  /** An instant as {@code --force} takes it: a date in UTC, or seconds on the log's clock. */
  public String time(double seconds) {
    long shown = trace.shownMs(Millis.ofSeconds(seconds));
    return shown < LogPeriod.FIRST_DATE_MILLIS
        ? CsvWriter.plain(seconds).replaceFirst("\\.0$", "")
        : Instant.ofEpochMilli(shown).toString();
  }

  /**
   * A length of time, which may be negative, in the one unit that suits the loss: hours, minutes or
   * seconds.
   */
  public String span(double seconds) {
    double size = seconds / unitSeconds();
    return (Math.abs(size) < 1
            ? Words.significant(size, 2)
            : Words.fixed(size, 1).replaceFirst("\\.0$", ""))
        + " "
        + unit();
  }

  public String unit() {
    return unitSeconds() == 3_600 ? "h" : unitSeconds() == 60 ? "min" : "s";
  }

  public double unitSeconds() {
    LossRow loss = explanation.loss();
    double longest = Math.max(Math.max(loss.policyS(), loss.baselineS()), loss.jobDurationS());
    return longest >= 7_200 ? 3_600 : longest >= 1_200 ? 60 : 1;
  }

  public String headline() {
    LossRow loss = explanation.loss();
    return "In pool "
        + loss.pool()
        + ", "
        + loss.policy()
        + (loss.lost() ? " lost to " : " did not lose to ")
        + loss.baseline()
        + " on "
        + loss.metric().words()
        + ".";
  }

  public List<String> loss() {
    LossRow loss = explanation.loss();
    String size =
        loss.lossS() == 0
            ? "the same"
            : span(Math.abs(loss.lossS()))
                + (loss.lossShare() == null
                    ? ""
                    : " (" + Words.fixed(100 * Math.abs(loss.lossShare()), 1) + "%)")
                + (loss.lost() ? " more" : " less");
    return List.of(
        StringUtils.capitalize(loss.metric().words())
            + " is "
            + span(loss.policyS())
            + " with "
            + loss.policy()
            + " and "
            + span(loss.baselineS())
            + " with "
            + loss.baseline()
            + ": "
            + size
            + ". That is for "
            + Words.count(loss.jobs(), "job")
            + " on "
            + amount(loss.capacityGpus())
            + ", where the largest jobs have "
            + amount(loss.largeFromGpus())
            + " or more.",
        agreesWithReplay
            ? "Recomputed from every start and stop, the jobs, the preemptions, and the"
                + " mean and longest delay of both policies agree with the replay."
            : "The pool is replayed by itself, with each job arriving when the log says"
                + " that it became eligible. So the figures differ from those of the"
                + " command replay.");
  }

  public String shape() {
    LossRow loss = explanation.loss();
    if (explanation.delayShares().stream().allMatch(row -> row.delayS() == 0)) {
      return "No job is delayed under either policy. To see them under pressure, try a smaller"
          + " pool, as with --capacity-scale 0.5.";
    }
    return "Over all jobs, the median, mean and longest delay are "
        + delays(loss.policy(), loss.meanDelayS())
        + ", and "
        + delays(loss.baseline(), loss.baselineMeanDelayS())
        + ".";
  }

  public String job() {
    LossRow loss = explanation.loss();
    return "Job "
        + loss.jobId()
        + " needs "
        + amount(loss.jobGpus())
        + " for "
        + span(loss.jobDurationS())
        + ", and arrived at "
        + time(loss.jobSubmitS())
        + ". It is delayed "
        + span(loss.jobDelayS())
        + " with "
        + loss.policy()
        + " and "
        + span(loss.jobBaselineDelayS())
        + " with "
        + loss.baseline()
        + ". "
        + (loss.passedOver() == 0
            ? "It was never passed over."
            : "It was passed over "
                + Words.count(loss.passedOver(), "time")
                + ", and would have fitted at "
                + (loss.passedOverFitting() == 0 ? "none" : Words.count(loss.passedOverFitting()))
                + " of them.");
  }

  /** The best of the decisions that were forced. */
  public Optional<InterventionRow> forced() {
    return explanation.interventions().stream().findFirst();
  }

  public List<String> intervention() {
    LossRow loss = explanation.loss();
    if (explanation.interventions().isEmpty()) {
      return List.of(
          loss.lost()
              ? "The job never waited, so there is no decision to force."
              : "There is no loss to remove, so no decision was forced.");
    }
    InterventionRow best = explanation.interventions().get(0);
    List<String> sentences =
        new ArrayList<>(
            List.of(
                "With job "
                    + loss.jobId()
                    + (best.node() == null
                        ? " going first from "
                        : " put on " + best.node() + " at ")
                    + time(best.timeS())
                    + " ("
                    + best.reason()
                    + "), its delay is "
                    + span(best.jobDelayS())
                    + ", and "
                    + loss.metric().words()
                    + " is "
                    + span(best.metricS())
                    + ". "
                    + removed(loss, best)));
    if (loss.lost() && best.unexplainedS() > 0 && !best.worstJobId().equals(loss.jobId())) {
      sentences.add("The job that is hit worst is then " + best.worstJobId() + ".");
    }
    if (loss.metric() != Metric.MEAN_DELAY) {
      sentences.add(
          "The mean delay of all jobs goes from "
              + span(loss.meanDelayS())
              + " to "
              + span(best.meanDelayS())
              + ".");
    }
    return sentences;
  }

  /** A rerun that changes no setting of the replay is left out. */
  public List<String> alternatives() {
    return explanation.alternatives().stream()
        .filter(
            row ->
                row.name().equals(ComparisonRow.EXACT_ESTIMATES)
                    ? options.estimates() != Estimates.EXACT && trace.hasLimits()
                    : options.restartCostMillis() > 0)
        .map(
            row -> {
              double loss = requireNonNull(row.lossS());

              String fate =
                  explanation.loss().lost()
                      ? (loss > 0 ? "the loss stays, at " + span(loss) : "the loss is gone")
                      : (loss > 0 ? "it loses, by " + span(loss) : "it still does not lose");
              return "With " + row.name() + ", " + fate + ".";
            })
        .toList();
  }

  private String removed(LossRow loss, InterventionRow best) {
    if (!loss.lost()) {
      return "There was no loss to remove.";
    }
    if (best.removedS() <= 0) {
      return "That removes none of the loss: " + span(best.unexplainedS()) + " stay unexplained.";
    }
    return best.unexplainedS() <= 0
        ? "That removes all of the loss."
        : "That removes "
            + span(best.removedS())
            + " of the loss ("
            + Words.percent(best.removedS() / loss.lossS())
            + "), and "
            + span(best.unexplainedS())
            + " stay unexplained.";
  }

  private String delays(String policy, double mean) {
    List<DelayShareRow> shares =
        explanation.delayShares().stream()
            .filter(row -> row.policy().equals(policy) && !row.large())
            .toList();
    double median =
        shares.stream().filter(row -> row.share() >= 0.5).findFirst().orElseThrow().delayS();
    return span(median)
        + ", "
        + span(mean)
        + " and "
        + span(shares.get(shares.size() - 1).delayS())
        + " with "
        + policy;
  }

  private String amount(double units) {
    return trace.resource().amount(units);
  }
}
