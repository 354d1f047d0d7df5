package dev.headroom.export.html;

import dev.headroom.bridge.explain.Explanation;
import dev.headroom.bridge.explain.NodeTimelineRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.ChoiceSentences;
import dev.headroom.export.wording.LossSentences;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;

/** What an explanation shows of nodes. */
final class NodeFigures {
  /**
   * The values are the node's place in the list, the top and the bottom of its GPUs as shares of
   * the node, and the start and the end in seconds after {@code startMs}.
   */
  record Block(String job, String model, String phase, List<BigDecimal> values) {}

  record Timeline(String job, List<String> nodes, long startMs, long endMs, List<Block> blocks) {}

  private NodeFigures() {}

  /** One for each policy that ran on nodes, over the same time and the same nodes. */
  static List<Figure> timelines(LossSentences told) {
    Explanation explanation = told.explanation();
    List<NodeTimelineRow> rows = explanation.timeline();
    List<String> nodes = rows.stream().map(NodeTimelineRow::node).distinct().toList();
    double from = rows.stream().mapToDouble(NodeTimelineRow::fromS).min().orElse(0);
    double to = rows.stream().mapToDouble(NodeTimelineRow::toS).max().orElse(0);
    return rows.stream()
        .map(NodeTimelineRow::policy)
        .distinct()
        .map(
            policy ->
                Figure.of(
                        "phases",
                        "The nodes under " + policy,
                        policy.equals(explanation.loss().baseline())
                            ? "Each row is a node. The job that is followed has a dark frame."
                            : "",
                        new Timeline(
                            Words.printable(explanation.loss().jobId()),
                            nodes.stream().map(Words::printable).toList(),
                            LossPage.shown(told, from),
                            LossPage.shown(told, to),
                            rows.stream()
                                .filter(row -> row.policy().equals(policy))
                                .map(row -> block(row, nodes.indexOf(row.node()), from))
                                .toList()))
                    .withValues(
                        List.of("Node", "Job", "Phase", "From", "For"),
                        rows.stream()
                            .filter(row -> row.policy().equals(policy))
                            .map(
                                row ->
                                    List.of(
                                        row.node(),
                                        row.jobId(),
                                        Words.label(row.phase()),
                                        told.time(row.fromS()),
                                        told.span(row.toS() - row.fromS())))))
        .toList();
  }

  static Grid candidates(LossSentences told) {
    ChoiceSentences choice = new ChoiceSentences(told);
    Grid grid =
        Grid.of(
            choice.candidates().isEmpty() ? "" : Words.printable(choice.caption()),
            ChoiceSentences.headings());
    choice
        .candidates()
        .forEach(
            row ->
                grid.add(
                    choice.cells(row),
                    Objects.requireNonNullElse(row.speed(), 0.0),
                    Objects.requireNonNullElse(row.lengthS(), 0.0),
                    Objects.requireNonNullElse(row.score(), 0.0)));
    return grid;
  }

  private static Block block(NodeTimelineRow row, int place, double from) {
    return new Block(
        Words.printable(row.jobId()),
        Words.printable(Objects.requireNonNullElse(row.model(), "")),
        Words.label(row.phase()),
        Figure.point(
            place,
            (double) row.firstGpu() / (double) row.nodeGpus(),
            (double) (row.firstGpu() + row.gpus()) / (double) row.nodeGpus(),
            row.fromS() - from,
            row.toS() - from));
  }
}
