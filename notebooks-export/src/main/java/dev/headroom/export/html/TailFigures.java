package dev.headroom.export.html;

import dev.headroom.analysis.demand.TailRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.Results;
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
    return results.traces().stream()
        .map(
            trace ->
                Figure.of(
                        "tails",
                        Words.printable(trace.trace()),
                        "",
                        new Data(
                            trace.resource().plural(),
                            largest,
                            rarest,
                            whole.stream()
                                .filter(row -> row.trace().equals(trace.trace()))
                                .map(
                                    row ->
                                        new Step(
                                            row.gpus(),
                                            row.jobShare(),
                                            row.gpuTimeShare(),
                                            row.geometricShare()))
                                .toList()))
                    .withValues(
                        List.of("At this size or above", "Jobs", "Their time", "Geometric mix"),
                        whole.stream()
                            .filter(row -> row.trace().equals(trace.trace()))
                            .map(
                                row ->
                                    List.of(
                                        Words.count(row.gpus()),
                                        Words.percent(row.jobShare()),
                                        row.gpuTimeShare() == null
                                            ? ""
                                            : Words.percent(row.gpuTimeShare()),
                                        Words.percent(row.geometricShare())))))
        .toList();
  }
}
