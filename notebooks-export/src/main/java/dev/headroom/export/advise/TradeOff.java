package dev.headroom.export.advise;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.advise.TriedChangeRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Figure;
import dev.headroom.export.document.Grid;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The figure that sets what each change does to large jobs against what it does to the rest. */
record TradeOff(List<Point> points) {

  /**
   * A change that makes either wait so many times as long is left to the table of values, or it
   * would squeeze all others into a corner.
   */
  private static final double FARTHEST = 3;

  /** The waits are those of the other jobs and of the large ones, in seconds. */
  record Point(String kind, String label, String summary, List<BigDecimal> waits) {}

  /**
   * Takes the rows of one search, today's first, and all advice in its order. Empty unless some
   * jobs were large and some were not.
   */
  static Optional<Figure> of(String name, List<TriedChangeRow> tried, List<Advice> advice) {
    if (tried.size() < 2
        || tried.get(0).largeDelayS() == null
        || tried.get(0).otherDelayS() == null) {
      return Optional.empty();
    }
    TriedChangeRow today = tried.get(0);
    List<Point> points =
        tried.stream()
            .filter(
                row ->
                    number(row, advice) > 0
                        || (isNear(row.largeDelayS(), today.largeDelayS())
                            && isNear(row.otherDelayS(), today.otherDelayS())))
            .map(row -> point(row, number(row, advice)))
            .toList();
    int hidden = tried.size() - points.size();
    return Optional.of(
        new Figure(
            "tradeOff",
            "Large jobs against the rest, in " + name,
            "Lower is better for large jobs, and further left for the rest. A large job takes a"
                + " quarter of its pool or more."
                + (hidden == 0
                    ? ""
                    : " Off the chart, and among the values: "
                        + Words.count(hidden, "change")
                        + " that would triple a wait."),
            new TradeOff(points),
            new Grid<>(tried)
                .text("Change", TriedChangeRow::summary)
                .duration("Large jobs", TriedChangeRow::largeDelayS)
                .duration("The others", TriedChangeRow::otherDelayS)
                .amount("GPUs added", TriedChangeRow::addedGpus)));
  }

  private static boolean isNear(@Nullable Double wait, @Nullable Double today) {
    return requireNonNull(wait) <= FARTHEST * requireNonNull(today);
  }

  /** 0 for a change that is not advised. */
  private static int number(TriedChangeRow row, List<Advice> advice) {
    return 1
        + advice.stream()
            .map(one -> List.of(one.first().trace(), one.first().change()))
            .toList()
            .indexOf(Arrays.asList(row.trace(), row.change()));
  }

  private static Point point(TriedChangeRow row, int number) {
    List<BigDecimal> waits =
        Figure.point(requireNonNull(row.otherDelayS()), requireNonNull(row.largeDelayS()));
    String summary = StringUtils.capitalize(row.summary());
    if (row.change() == null) {
      return new Point("Today", "Today", summary, waits);
    }
    String kind =
        (number == 0 ? "Also tried" : "Advised")
            + (row.addedGpus() == 0 ? ", free" : ", with more GPUs");
    return new Point(kind, number == 0 ? "" : String.valueOf(number), summary, waits);
  }
}
