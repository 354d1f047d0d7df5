package dev.headroom.export.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.waits.Band;
import dev.headroom.analysis.waits.WaitCauseRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.plan.SizingCurveRow;
import dev.headroom.bridge.plan.SizingRow;
import dev.headroom.bridge.plan.Target;
import dev.headroom.bridge.replay.Statistic;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Figure;
import dev.headroom.export.document.Grid;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** How much capacity a target takes. */
record SizingSection(PlanSentences plan) {
  /** Each point is a capacity, the delay, and the two ends of its range. */
  record Curve(
      String unit,
      String figure,
      double target,
      double today,
      @Nullable Double answer,
      List<List<BigDecimal>> points) {}

  /** A chart for each scenario at which some capacity was tried. */
  Document curves() {
    Document charts = new Document();
    for (SizingRow sized : plan.tables().sizing()) {
      List<SizingCurveRow> rows =
          plan.tables().curve().stream()
              .filter(
                  row -> row.scenario().equals(sized.scenario()) && row.holds() == sized.holds())
              .toList();
      if (sized.holds() == plan.lead() && !rows.isEmpty()) {
        charts.heading(charts.isEmpty() ? "Wait against capacity" : "").figure(curve(sized, rows));
      }
    }
    return charts;
  }

  /** One for each scenario that was sized. */
  List<String> answers() {
    return plan.tables().sizing().stream()
        .filter(row -> row.holds() == plan.lead())
        .map(this::answer)
        .toList();
  }

  private Figure curve(SizingRow sized, List<SizingCurveRow> rows) {
    Target target = requireNonNull(plan.options().target());
    String figure = Words.label(target.statistic());
    Grid<SizingCurveRow> values =
        new Grid<>(rows)
            .amount("Capacity", SizingCurveRow::capacityGpus)
            .duration("Wait (" + figure + ")", SizingCurveRow::delayS)
            .duration("Range, from", SizingCurveRow::delayLowS)
            .duration("Range, to", SizingCurveRow::delayHighS);
    return new Figure(
        "sizing",
        plan.under(sized.scenario())
            + ": "
            + (sized.capacityGpus() == null ? "no capacity keeps " : "keeping ")
            + goal(),
        "Each point is a capacity that was replayed. "
            + (sized.capacityGpus() == null
                ? "The target cannot be met."
                : "The large marker is the least that meets the target."),
        new Curve(
            plan.resource().plural(),
            figure,
            target.seconds(),
            gpusToday(),
            sized.capacityGpus(),
            values.points()),
        values);
  }

  private double gpusToday() {
    return plan.pools().members().stream().mapToDouble(PoolRow::capacityGpus).sum();
  }

  /** The target in words, as in "95% of all jobs within 4 h". */
  private String goal() {
    Target target = requireNonNull(plan.options().target());

    return (target.statistic() == Statistic.MEAN
            ? "the mean wait of "
            : Words.label(target.statistic()).substring(1) + "% of ")
        + PlanSentences.jobs(target.group())
        + " within "
        + Words.duration(target.seconds());
  }

  private String answer(SizingRow row) {
    String opening = plan.under(row.scenario()) + ", ";

    Double capacity = row.capacityGpus();
    if (capacity == null) {
      return opening + unreachable(row);
    }
    return opening
        + "keeping "
        + goal()
        + " takes "
        + purchase(capacity, row)
        + range(row)
        + mostlyUnexplained(row)
        + (capacity - row.stepGpus() < row.maxJobGpus()
            ? " No smaller pool holds the largest job."
            : "")
        + (row.stillGrowing()
            ? " The queue is then still growing when the log ends, so a longer log would ask for"
                + " more."
            : "");
  }

  private String unreachable(SizingRow row) {
    String more = "more " + plan.resource().plural() + " will not buy " + goal();
    if (row.unavoidableDelayS() <= requireNonNull(plan.options().target()).seconds()) {
      return more + ": " + row.policy() + " misses that at every capacity that was tried.";
    }
    return more
        + ": even if no job ever queued, "
        + "it would be "
        + Words.duration(row.unavoidableDelayS())
        + ". "
        + (isAnchored()
            ? "That is waiting at limits, for maintenance, or for what the log does not show"
                + holds()
                + "."
            : "That is what restarts and the hardware cost.");
  }

  /** The limits and the downtime that the log's jobs waited for most. */
  private String holds() {
    List<String> subjects =
        plan.causes().stream()
            .filter(
                row ->
                    row.by() == WaitRow.By.BAND
                        && row.group().equals(Band.ALL)
                        && (row.cause() == Reason.Kind.LIMIT || row.cause() == Reason.Kind.DOWNTIME)
                        && !row.inferred())
            .sorted(Comparator.comparingDouble(row -> -row.waitS()))
            .limit(3)
            .map(WaitCauseRow::subject)
            .filter(Objects::nonNull)
            .toList();
    return subjects.isEmpty() ? "" : "; above all " + String.join("; ", subjects);
  }

  private boolean isAnchored() {
    return plan.tables().checks().chosen().isPresent();
  }

  private String mostlyUnexplained(SizingRow row) {
    return isAnchored()
            && 2 * row.unavoidableDelayS() > requireNonNull(plan.options().target()).seconds()
        ? " Waiting that no replay of the queue explains takes "
            + Words.duration(row.unavoidableDelayS())
            + " of that time."
        : "";
  }

  /** In nodes where the pool has them. */
  private String purchase(double capacity, SizingRow row) {
    double today = gpusToday();
    Long nodes = row.nodesToBuy();
    String total = plan.resource().amount(capacity);
    if (capacity == today) {
      return "today's " + total + ".";
    }
    String more = capacity > today ? " more" : " fewer";
    return (nodes == null
            ? Words.amount(Math.abs(capacity - today))
                + more
                + " "
                + (Math.abs(capacity - today) == 1
                    ? StringUtils.chop(plan.resource().plural())
                    : plan.resource().plural())
            : Words.count(Math.abs(nodes), more.strip() + " node")
                + " of "
                + plan.resource().amount(row.stepGpus()))
        + ": "
        + Words.amount(capacity)
        + " in all, where today there are "
        + Words.amount(today)
        + ".";
  }

  private String range(SizingRow row) {
    Double low = requireNonNull(row.capacityLowGpus());
    Double high = row.capacityHighGpus();
    if (low.equals(high)) {
      return "";
    }
    Long fewest = row.nodesToBuyLow();
    Long most = row.nodesToBuyHigh();
    if (fewest != null && most != null && most > 0) {
      return " The range is " + Math.max(0, fewest) + " to " + Words.count(most, "more node") + ".";
    }
    return " The range is "
        + Words.amount(low)
        + (high == null
            ? " or more in all, with no upper end."
            : " to " + Words.amount(high) + " in all.");
  }
}
