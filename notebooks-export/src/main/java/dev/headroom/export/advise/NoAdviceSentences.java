package dev.headroom.export.advise;

import dev.headroom.bridge.advise.AdviseStage;
import dev.headroom.bridge.advise.Goal;
import dev.headroom.bridge.advise.SearchRow;
import dev.headroom.bridge.plan.PlanChecks;
import dev.headroom.data.user.Words;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Why a search gave no advice for a goal. */
final class NoAdviceSentences {

  private NoAdviceSentences() {}

  /**
   * Takes the rows of one search, and whether it was the only one. Among several, it goes without
   * saying that a pool has few large jobs.
   */
  static String of(List<SearchRow> goals, boolean isOnly) {
    boolean isAlike = goals.stream().map(SearchRow::answer).distinct().count() == 1;
    return (isAlike ? goals.subList(0, 1) : goals)
        .stream()
            .filter(row -> isAlike || isOnly || row.answer() != SearchRow.Answer.TOO_FEW_JOBS)
            .map(NoAdviceSentences::of)
            .filter(text -> !text.isEmpty())
            .collect(Collectors.joining(" "));
  }

  private static String of(SearchRow search) {
    boolean isLarge = search.goal() == Goal.LARGE;
    return switch (search.answer()) {
      case ADVICE -> "";
      case NOTHING_HELPS ->
          "Nothing tried helps"
              + (isLarge ? " large jobs" : " the mean wait of all jobs")
              + " by more than chance."
              + (search.tooCostly() == 0
                  ? ""
                  : " "
                      + Words.count(search.tooCostly(), "change")
                      + " would, at too high a price for other jobs; a higher --max-loss allows"
                      + " that.");
      case LITTLE_WAITING ->
          StringUtils.capitalize(Advice.jobs(search.goal()))
              + " wait so little that no change is worth making"
              + (isLarge ? " for them." : ".");
      case TOO_FEW_JOBS -> "Too few " + Advice.jobs(search.goal()) + " ran to advise on.";
      case NO_RECORDED_WAITS ->
          "This log supports no forecast: it records no waits to check a replay against.";
      case NO_FORECAST ->
          "This log supports no forecast"
              + (isLarge ? " for large jobs" : "")
              + ": "
              + miss(search);
      case NOT_SEARCHED ->
          "Not searched, since "
              + AdviseStage.MOST_SEARCHES
              + " other pools waited more. Name it with --pool.";
    };
  }

  private static String miss(SearchRow search) {
    double gap =
        Math.max(
            Objects.requireNonNullElse(search.fittedGap(), 1.0),
            Objects.requireNonNullElse(search.forwardGap(), 1.0));
    return gap > PlanChecks.WIDEST_MISS
        ? "a replay is off by "
            + Words.fixed(gap, 1)
            + " times the recorded waits, and up to 3 is accepted."
        : "a replay does not reproduce the recorded waits.";
  }
}
