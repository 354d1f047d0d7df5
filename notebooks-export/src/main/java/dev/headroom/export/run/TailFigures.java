package dev.headroom.export.run;

import dev.headroom.analysis.demand.TailRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Figure;
import dev.headroom.export.document.Grid;
import dev.headroom.export.wording.Results;
import dev.headroom.ingest.tables.TraceRow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tail of job sizes in each trace, on axes that all traces share. */
final class TailFigures {
  record Step(long size, double jobs, @Nullable Double time, double geometric) {}

  record Data(String unit, long largest, double rarest, List<Step> steps) {}

  private TailFigures() {}

  static List<Figure> of(Results results) {
    List<TailRow> whole = results.tails().stream().filter(row -> row.pool() == null).toList();
    long largest = whole.stream().mapToLong(TailRow::gpus).max().orElse(1);
    double rarest =
        whole.stream()
            .flatMap(row -> Stream.of(row.jobShare(), row.gpuTimeShare(), row.geometricShare()))
            .filter(share -> share != null && share > 0)
            .min(Double::compare)
            .orElse(1.0);
    List<Figure> figures = new ArrayList<>();
    for (TraceRow trace : results.traces()) {
      List<Step> steps =
          whole.stream()
              .filter(row -> row.trace().equals(trace.trace()))
              .map(
                  row ->
                      new Step(
                          row.gpus(), row.jobShare(), row.gpuTimeShare(), row.geometricShare()))
              .toList();
      figures.add(
          new Figure(
              "tails",
              trace.trace(),
              "",
              new Data(trace.resource().plural(), largest, rarest, steps),
              new Grid<>(steps)
                  .amount("At this size or above", Step::size)
                  .number("Jobs", Step::jobs, Words::percent)
                  .number("Their time", Step::time, Words::percent)
                  .number("Geometric mix", Step::geometric, Words::percent)));
    }
    return figures;
  }
}
