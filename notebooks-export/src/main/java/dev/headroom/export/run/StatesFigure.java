package dev.headroom.export.run;

import dev.headroom.analysis.causes.IdleTimelineRow;
import dev.headroom.data.table.Millis;
import dev.headroom.export.document.Figure;
import dev.headroom.export.document.Grid;
import dev.headroom.export.wording.CauseWords;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.ingest.tables.TraceRow;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** A pool's GPU hours by state over time. */
final class StatesFigure {
  /** Each point is a time from {@code startMs} on, and then the mean GPUs in each state. */
  record Data(
      String unit, long startMs, long endMs, List<String> states, List<List<BigDecimal>> points) {}

  private StatesFigure() {}

  /** Empty for a pool that has no GPUs of its own, or whose waits were not walked. */
  static Optional<Figure> of(PoolResult pool, List<IdleTimelineRow> rows) {
    if (rows.isEmpty() || pool.waits().preemptible()) {
      return Optional.empty();
    }
    TraceRow trace = pool.trace();
    long start = rows.get(0).fromMs();
    List<String> states =
        rows.stream()
            .map(IdleTimelineRow::state)
            .sorted()
            .map(CauseWords::name)
            .distinct()
            .toList();
    Grid<List<IdleTimelineRow>> values =
        new Grid<>(
                rows.stream()
                    .collect(
                        Collectors.groupingBy(
                            IdleTimelineRow::fromMs, TreeMap::new, Collectors.toList()))
                    .values())
            .spelled(
                "From",
                part -> part.get(0).fromMs() - start,
                part -> PoolSection.instant(trace.shownMs(part.get(0).fromMs())));
    states.forEach(
        state -> values.fixed(StringUtils.capitalize(state), part -> meanGpus(part, state), 1));
    String unit = trace.resource().plural();
    return Optional.of(
        new Figure(
            "states",
            "What the " + unit + " of " + pool.shortName() + " were doing",
            "The mean over each stretch of time. Idle "
                + unit
                + " are put down to the causes of the jobs that were waiting, as far as those asked"
                + " for them.",
            new Data(
                unit,
                trace.shownMs(start),
                trace.shownMs(rows.get(rows.size() - 1).toMs()),
                states,
                values.points()),
            values));
  }

  private static double meanGpus(List<IdleTimelineRow> part, String state) {
    return part.stream()
        .filter(row -> CauseWords.name(row.state()).equals(state))
        .mapToDouble(row -> 3_600 * row.gpuHours() / Millis.toSeconds(row.toMs() - row.fromMs()))
        .sum();
  }
}
