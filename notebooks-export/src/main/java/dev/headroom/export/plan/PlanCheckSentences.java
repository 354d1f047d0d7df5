package dev.headroom.export.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.waits.Band;
import dev.headroom.bridge.plan.BacktestRow;
import dev.headroom.bridge.plan.LimitClass;
import dev.headroom.bridge.plan.ModelRow;
import dev.headroom.bridge.plan.PlanChecks;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.FidelitySentences;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether a plan can be believed, and why. */
public record PlanCheckSentences(PlanSentences plan) {
  /** What must be said before any figure: that it cannot be believed, or that it has no bound. */
  public Optional<String> opening() {
    Optional<String> overload = overload();
    if (!checks().supportsForecast()) {
      return Optional.of(
          "This log supports no forecast"
              + (overload.isEmpty() ? "" : ", and in its replay the pool cannot carry the work")
              + ". "
              + whyNoForecast()
              + " Do not act on the figures below.");
    }
    return Stream.concat(overload.stream(), unchecked().stream())
        .reduce((first, second) -> first + " " + second);
  }

  /** What the answer rests on, and how each test came out. */
  public List<String> evidence() {
    List<String> sentences = new ArrayList<>();
    checks().chosen().map(this::model).ifPresent(sentences::add);
    checks().forwardGap().ifPresent(gap -> sentences.add(forwardTest(gap)));
    if (checks().fittedGap().isPresent() && checks().forwardGap().isEmpty()) {
      sentences.add(
          "The log's last third has too few jobs to test a forecast on, so the range leaves out"
              + " how far the model may be off.");
    }
    if (checks().chosen().isPresent() && (plan.options().backtest() || plan.options().addsJobs())) {
      sentences.add(backtest());
    }
    return sentences;
  }

  /** What must be said beside a statement about large jobs; empty if the log bears it out. */
  Optional<String> aboutLargeJobs() {
    if (checks().fittedGap().isEmpty() || !checks().supportsForecast()) {
      return Optional.empty();
    }
    if (checks().largeJobs().isEmpty()) {
      return Optional.of(
          FidelitySentences.tooFewLargeJobs(
              checks().fidelity().stream()
                  .filter(row -> row.band().equals(Band.LARGE.label()))
                  .mapToLong(FidelityRow::jobs)
                  .sum()));
    }
    return checks()
        .largeJobs()
        .filter(row -> row.miss() > PlanChecks.WIDEST_MISS)
        .map(
            row ->
                "Do not rely on the figures for large jobs: 9 in 10 of them waited up to "
                    + Words.duration(row.recordedP90S())
                    + ", where the replay gives "
                    + Words.duration(row.replayedP90S())
                    + ".");
  }

  /** Names the first scenario whose queue is still growing when the log ends. */
  private Optional<String> overload() {
    List<PlanRow> growing = plan.rows().stream().filter(PlanRow::stillGrowing).toList();
    if (growing.isEmpty()) {
      return Optional.empty();
    }
    PlanRow first = growing.get(0);
    long others = growing.stream().map(PlanRow::scenario).distinct().count() - 1;
    return Optional.of(
        plan.under(first.scenario())
            + ", the pool cannot carry the work"
            + (first.band() == JobGroup.ALL ? "" : " of " + PlanSentences.jobs(first.band()))
            + ": the queue is still growing when the log ends, so waits rise for as long as this"
            + " goes on."
            + (others == 0
                ? ""
                : " The same holds in " + Words.count(others, "other scenario") + "."));
  }

  private Optional<String> unchecked() {
    return checks().fittedGap().isPresent()
        ? Optional.empty()
        : Optional.of(
            "Nothing checks this answer: the log has "
                + (checks().chosen().isEmpty() ? "no" : "too few")
                + " recorded waits to compare the replay with.");
  }

  private String whyNoForecast() {
    double fitted = checks().fittedGap().orElse(1);
    String replay =
        plan.options().policy() == null
            ? "The best replay"
            : "The replay with " + plan.options().policy();
    Optional<FidelityRow> lacking = checks().waitsThatTheReplayLacks();
    if (fitted <= PlanChecks.WIDEST_MISS && lacking.isPresent()) {
      return replay
          + " starts 9 in 10 jobs at once, where they waited up to "
          + Words.duration(lacking.get().recordedP90S())
          + ", so it does not know why they waited.";
    }
    return (fitted > PlanChecks.WIDEST_MISS
            ? replay + " is off the recorded waits by " + Words.fixed(fitted, 2) + " times"
            : "A replay that fits its first two thirds is off the last by "
                + Words.fixed(checks().widestForwardGap().orElseThrow(), 2)
                + " times")
        + ", and up to 3 is accepted.";
  }

  private String model(ModelRow model) {
    String stretch =
        model.stretch() == 1
            ? ""
            : ", with run times "
                + Words.percent(Math.abs(model.stretch() - 1))
                + (model.stretch() > 1 ? " longer" : " shorter")
                + " to match the log";
    OptionalDouble gap = checks().fittedGap();
    return "The replay runs "
        + model.policy()
        + stretch
        + "."
        + (plan.options().policy() == null && model.loss() != null
            ? " Of the schedulers tried it fits the log best, which does not tell what the cluster"
                + " runs."
            : "")
        + (gap.isEmpty()
            ? ""
            : " It is within "
                + Words.fixed(gap.getAsDouble(), 2)
                + " times the recorded waits, for every size of job.");
  }

  private String forwardTest(double gap) {
    return "Fitted on the log's first two thirds, a replay forecast the last third within "
        + Words.fixed(gap, 2)
        + " times; expecting the same waits as before was off by "
        + Words.fixed(checks().gapAsBefore().orElseThrow(), 2)
        + ". The range allows for the forecast's miss.";
  }

  private String backtest() {
    List<BacktestRow> rows = checks().backtest();
    if (rows.isEmpty()) {
      return "The pool has too few large jobs for a backtest, which takes "
          + BacktestRow.ONE_IN * FidelityRow.FEWEST_LARGE_JOBS
          + ".";
    }
    BacktestRow all = rows.get(0);
    return "Backtest: the waits of "
        + Words.count(all.jobs(), "large job")
        + " were hidden, and predicted as for new jobs. The prediction for 9 jobs in 10 covers "
        + Words.percent(all.coverage())
        + " of them"
        + (rows.size() == 1
            ? ""
            : rows.stream()
                .skip(1)
                .map(row -> Words.percent(row.coverage()) + " " + limit(row.limitClass()))
                .collect(Collectors.joining(", ", " (by time limit: ", ")")))
        + (rows.stream().anyMatch(BacktestRow::isFarOff)
            ? ", and is off by over a factor of 2 for some, so allow that for new large jobs"
            : "")
        + ". That tests the log's own period, not the future.";
  }

  private static String limit(@Nullable LimitClass limit) {
    return switch (requireNonNull(limit)) {
      case UP_TO_1H -> "up to 1 h";
      case UP_TO_4H -> "up to 4 h";
      case UP_TO_12H -> "up to 12 h";
      case LONGER -> "over 12 h";
    };
  }

  private PlanChecks checks() {
    return plan.tables().checks();
  }
}
