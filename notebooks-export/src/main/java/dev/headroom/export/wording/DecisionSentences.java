package dev.headroom.export.wording;

import dev.headroom.bridge.explain.DecisionRow;
import dev.headroom.bridge.explain.InterventionRow;
import dev.headroom.data.user.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The decisions at which the job of an explanation was passed over. */
public record DecisionSentences(LossSentences told) {
  private static final int FIRST_DECISIONS = 3;
  private static final int LONGEST_LIST_OF_JOBS = 30;

  /** The first few decisions, the last, and those that were forced, in order of time. */
  public List<DecisionRow> shown() {
    List<DecisionRow> all = told.explanation().decisions();
    Set<Double> forced =
        told.explanation().interventions().stream()
            .map(InterventionRow::timeS)
            .collect(Collectors.toSet());
    return IntStream.range(0, all.size())
        .filter(
            index ->
                index < FIRST_DECISIONS
                    || index == all.size() - 1
                    || forced.contains(all.get(index).timeS()))
        .mapToObj(all::get)
        .toList();
  }

  public static String[] headings() {
    return new String[] {"Time", ">Free", "Fits", ">Rank", ">Key", "Ran instead (size)"};
  }

  /** The cells of a decision: time, free, fits, rank, key, and who ran. */
  public List<String> cells(DecisionRow row) {
    return List.of(
        told.time(row.timeS())
            + (told.forced().filter(best -> best.timeS() == row.timeS()).isPresent()
                ? " (forced)"
                : ""),
        Words.amount(row.freeGpus()),
        row.preempted() ? "was running" : row.fits() ? "yes" : "no",
        Words.count(row.rank()) + " of " + Words.count(row.rivals()),
        key(row),
        ranInstead(row));
  }

  /** What the columns of the decisions mean; empty if there are none. */
  public Optional<String> legend() {
    return told.explanation().decisions().stream()
        .findFirst()
        .map(
            row ->
                "Free counts the "
                    + told.trace().resource().plural()
                    + " that no other job holds. Rank is the job's place in the policy's order,"
                    + " which puts the least key ("
                    + keyName(row)
                    + ") first.");
  }

  /** A long list of jobs is summed up. The table of decisions still names the first few. */
  private static String ranInstead(DecisionRow row) {
    if (row.startedJobs() == 0) {
      return "nobody";
    }
    return row.startedJobs() == 1 || row.started().length() <= LONGEST_LIST_OF_JOBS
        ? row.started()
        : Words.count(row.startedJobs(), "job")
            + " ("
            + Words.amount(row.startedGpus())
            + " in all)";
  }

  /** A key that counts seconds is shown as the other times are. */
  private String key(DecisionRow row) {
    if (row.keyUnit().equals(DecisionRow.SUBMIT_TIME_KEY)) {
      return told.time(row.priorityKey());
    }
    return Words.amount(
        row.priorityKey() / (row.keyUnit().endsWith(" s") ? told.unitSeconds() : 1));
  }

  private String keyName(DecisionRow row) {
    return row.keyUnit().equals(DecisionRow.SUBMIT_TIME_KEY)
        ? "submit time"
        : row.keyUnit().replaceFirst(" s$", " " + told.unit());
  }
}
