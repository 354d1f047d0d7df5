package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.plan.JobGroup;
import dev.headroom.bridge.plan.SizingRow;
import dev.headroom.bridge.plan.Statistic;
import dev.headroom.bridge.plan.Target;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.data.user.Words;
import java.util.List;

/** How much capacity a target takes. */
public record SizingSentences(PlanSentences told) {
  /** One for each scenario that was sized. */
  List<String> answers() {
    return told.plan().sizing().stream()
        .filter(row -> row.holds() == told.lead())
        .map(this::answer)
        .toList();
  }

  /** The target in words, as in "95% of all jobs within 4 h". */
  public String goal() {
    Target target = requireNonNull(told.options().target());
    String jobs =
        (target.group() == JobGroup.ADDED
                ? "the new"
                : target.group() == JobGroup.ALL ? "all" : "the " + Words.label(target.group()))
            + " jobs";
    return (target.statistic() == Statistic.MEAN
            ? "the mean delay of "
            : Words.label(target.statistic()).substring(1) + "% of ")
        + jobs
        + " within "
        + Words.duration(target.seconds());
  }

  private String answer(SizingRow row) {
    String opening = told.under(row.scenario()) + ", ";
    String dropped =
        told.plan().sizing().stream()
            .filter(
                other ->
                    other.scenario().equals(row.scenario())
                        && other.holds() != row.holds()
                        && other.capacityGpus() != null)
            .findFirst()
            .map(
                other ->
                    " With holds dropped it takes "
                        + Words.amount(requireNonNull(other.capacityGpus()))
                        + ".")
            .orElse("");
    Double capacity = row.capacityGpus();
    if (capacity == null) {
      return opening + unreachable(row) + dropped;
    }
    return opening
        + "it takes "
        + told.resource().amount(capacity)
        + " to keep "
        + goal()
        + ": "
        + besideToday(capacity, row)
        + "."
        + overDraws(row)
        + mostlyHolds(row)
        + dropped
        + (capacity - row.stepGpus() < row.maxJobGpus()
            ? " No smaller pool holds the largest job."
            : "")
        + (row.stillGrowing()
            ? " The queue is then still growing when the log ends, so a longer log would ask for"
                + " more."
            : "");
  }

  private String unreachable(SizingRow row) {
    String more = "more " + told.resource().plural() + " will not buy " + goal();
    if (row.unavoidableDelayS() <= requireNonNull(told.options().target()).seconds()) {
      return more + ": " + row.policy() + " misses that at every capacity that was tried.";
    }
    return more
        + ": even if no job ever queued, "
        + (row.holds() == Holds.KEEP ? "the log's holds" : "restarts and the hardware")
        + " alone would make it "
        + Words.duration(row.unavoidableDelayS())
        + ".";
  }

  private String mostlyHolds(SizingRow row) {
    return row.holds() == Holds.KEEP
            && 2 * row.unavoidableDelayS() > requireNonNull(told.options().target()).seconds()
        ? " The log's holds alone take "
            + Words.duration(row.unavoidableDelayS())
            + " of that time."
        : "";
  }

  private String besideToday(double capacity, SizingRow row) {
    double today = told.pools().members().stream().mapToDouble(PoolRow::capacityGpus).sum();
    return capacity == today
        ? "as many as today"
        : Words.amount(Math.abs(capacity - today))
            + (capacity > today ? " more" : " fewer")
            + " than today's "
            + Words.amount(today)
            + (row.stepIsNode()
                ? ", or "
                    + Words.count(Math.round(Math.abs(capacity - today) / row.stepGpus()), "node")
                    + " of "
                    + Words.amount(row.stepGpus())
                : "");
  }

  private static String overDraws(SizingRow row) {
    Double low = requireNonNull(row.capacityLowGpus());
    Double high = row.capacityHighGpus();
    return low.equals(high)
        ? ""
        : " Single draws need "
            + Words.amount(low)
            + (high == null
                ? " or more, and for some no capacity is enough."
                : " to " + Words.amount(high) + ".");
  }
}
