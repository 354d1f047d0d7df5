package dev.headroom.bridge.advise;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.plan.Forecaster;
import dev.headroom.bridge.plan.PlanAccountRow;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.plan.PlanTables;
import dev.headroom.bridge.plan.Repeat;
import dev.headroom.bridge.plan.Scenario;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.ingest.tables.NoteCode;
import java.io.IOException;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns what one search has replayed into rows. */
record SearchTabulator(
    Subject subject, Forecaster forecaster, Search search, @Nullable Double maxLoss) {

  /** Takes the advice for the goals that were searched, and why each other was not. */
  void addTo(
      AdviceTables tables, Map<Goal, List<Step>> advice, Map<Goal, SearchRow.Answer> unsearched)
      throws IOException {
    List<Step> steps = advice.values().stream().flatMap(List::stream).distinct().toList();
    PlanTables plan = forecaster.plan(steps.stream().map(Step::scenario).toList());
    Map<Goal, SearchRow.Answer> answers = new EnumMap<>(Goal.class);
    answers.putAll(unsearched);
    advice.forEach(
        (goal, chosen) -> {
          List<Step> kept = chosen.stream().filter(step -> isWithinMaxLoss(plan, step)).toList();
          for (Step step : kept) {
            AdvisedChangeRow change = change(goal, kept.indexOf(step) + 1, step);
            tables.changes().add(change);
            rows(plan, step.scenario())
                .forEach(row -> tables.effects().add(effect(change, today(plan, row), row)));
          }
          answers.put(
              goal,
              kept.stream().allMatch(step -> judge().check(goal, step) == Check.NOT_CONFIRMED)
                  ? SearchRow.Answer.NOTHING_HELPS
                  : SearchRow.Answer.ADVICE);
        });
    answers.forEach(
        (goal, answer) -> tables.searches().add(searchRow(goal, answer, advice.containsKey(goal))));
    for (Step step : steps) {
      plan.accounts().stream()
          .filter(row -> row.scenario().equals(step.scenario().label()))
          .forEach(
              row ->
                  tables
                      .accounts()
                      .add(
                          new PlanAccountRow(
                              row.trace(),
                              row.pool(),
                              subject.options(step),
                              row.account(),
                              row.jobs(),
                              row.meanDelayBeforeS(),
                              row.meanDelayS())));
    }
    tables.tried().add(tried(plan, null));
    judge().replays().keySet().forEach(step -> tables.tried().add(tried(plan, step)));
    // A short window is a thing to advise on, and no doubt about the advice.
    plan.notes().stream()
        .filter(note -> note.code() != NoteCode.SHORT_WINDOW)
        .forEach(tables.notes()::add);
  }

  /** A stated bound holds for the very figures that are reported. */
  private boolean isWithinMaxLoss(PlanTables plan, Step step) {
    return maxLoss == null
        || rows(plan, step.scenario())
            .allMatch(row -> row.meanDelayS() <= (1 + maxLoss) * today(plan, row).meanDelayS());
  }

  private SearchRow searchRow(Goal goal, SearchRow.Answer answer, boolean wasSearched) {
    Set<Step> tried = judge().replays().keySet();
    return new SearchRow(
        subject.key().trace(),
        subject.key().pool(),
        goal,
        answer,
        tried.size(),
        search.untried(),
        tried.stream().filter(step -> wasSearched && judge().isTooCostly(goal, step)).count(),
        search.spent(),
        orNull(forecaster.checks().fittedGap()),
        orNull(forecaster.checks().widestForwardGap()));
  }

  static @Nullable Double orNull(OptionalDouble value) {
    return value.isPresent() ? value.getAsDouble() : null;
  }

  private AdvisedChangeRow change(Goal goal, int rank, Step step) {
    Effect late = judge().late(goal, judge().of(step));
    Optional<PoolRow> crowded =
        forecaster.pools().members().stream()
            .filter(
                pool ->
                    step.raisesLimit()
                        && !forecaster.pools().guests().contains(pool.pool())
                        && userShare(judge().of(step), pool) > 0)
            .max(
                Comparator.comparingDouble(
                    pool -> userShare(judge().of(step), pool) - userShare(judge().today(), pool)));
    return new AdvisedChangeRow(
        subject.key().trace(),
        subject.key().pool(),
        goal,
        rank,
        subject.options(step),
        step.summary(),
        step.addedGpus(),
        judge().check(goal, step),
        late.jobs(),
        late.before(),
        late.after(),
        late.chance(),
        crowded.map(PoolRow::pool).orElse(null),
        crowded.map(pool -> userShare(judge().today(), pool)).orElse(null),
        crowded.map(pool -> userShare(judge().of(step), pool)).orElse(null),
        joined("\n", step.apply().conf()),
        joined("\n", step.apply().commands()),
        joined("\n", step.undo().conf()),
        joined("\n", step.undo().commands()),
        joined(" ", step.caveats()));
  }

  private static double userShare(List<Repeat> repeats, PoolRow pool) {
    return (double)
            repeats.stream()
                .mapToLong(repeat -> repeat.peaks().getOrDefault(pool.pool(), 0L))
                .max()
                .orElse(0)
        / (double) pool.capacityMilliGpus();
  }

  private static AdviceRow effect(AdvisedChangeRow change, PlanRow before, PlanRow after) {
    return new AdviceRow(
        after.trace(),
        after.pool(),
        change.goal(),
        change.rank(),
        change.change(),
        change.addedGpus(),
        after.band(),
        before.meanDelayS(),
        after.meanDelayS(),
        before.p90DelayS(),
        after.p90DelayS(),
        change.check() == Check.CONFIRMED,
        after.jobs(),
        after.stillGrowing(),
        after.reliable());
  }

  /**
   * Takes null for today. What the plan has figures for gets those, so that no two tables differ.
   */
  private TriedChangeRow tried(PlanTables plan, @Nullable Step step) {
    List<Repeat> repeats = step == null ? judge().today() : judge().of(step);
    List<PlanRow> planned =
        rows(plan, step == null ? Scenario.TODAY : step.scenario())
            .filter(
                row ->
                    row.pool()
                        .equals(
                            subject.gaining() == null
                                ? forecaster.pools().key().pool()
                                : subject.gaining()))
            .toList();
    Map<Boolean, Mean> means = Map.of(true, new Mean(), false, new Mean());
    for (JobGroup band : JobGroup.BANDS) {
      Effect effect = judge().whole(band, repeats);
      requireNonNull(means.get(band == JobGroup.LARGE))
          .add(
              effect.jobs(),
              planned.stream()
                  .filter(row -> row.band() == band)
                  .mapToDouble(PlanRow::meanDelayS)
                  .findFirst()
                  .orElse(effect.after()));
    }
    return new TriedChangeRow(
        subject.key().trace(),
        subject.key().pool(),
        step == null ? null : subject.options(step),
        step == null ? "today" : step.summary(),
        step == null ? 0 : step.addedGpus(),
        repeats.size(),
        requireNonNull(means.get(true)).value(),
        requireNonNull(means.get(false)).value());
  }

  /** The mean delay of the jobs of several sizes. */
  private static final class Mean {
    private long jobs;
    private double total;

    void add(long moreJobs, double mean) {
      jobs += moreJobs;
      total += (double) moreJobs * mean;
    }

    @Nullable Double value() {
      return jobs == 0 ? null : total / (double) jobs;
    }
  }

  private static Stream<PlanRow> rows(PlanTables plan, Scenario scenario) {
    return plan.rows().stream().filter(row -> row.scenario().equals(scenario.label()));
  }

  private static PlanRow today(PlanTables plan, PlanRow like) {
    return rows(plan, Scenario.TODAY)
        .filter(row -> row.key().equals(like.key()) && row.band() == like.band())
        .findFirst()
        .orElseThrow();
  }

  private static @Nullable String joined(String between, List<String> texts) {
    return texts.isEmpty() ? null : String.join(between, texts);
  }

  private Judge judge() {
    return search.judge();
  }
}
