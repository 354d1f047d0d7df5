package dev.headroom.export.explain;

import dev.headroom.bridge.explain.DelayShareRow;
import dev.headroom.bridge.explain.LossRow;
import dev.headroom.bridge.explain.NodeTimelineRow;
import dev.headroom.bridge.explain.OccupancyRow;
import dev.headroom.data.table.Millis;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Figure;
import dev.headroom.export.document.Grid;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The charts of an explanation. */
record LossFigures(LossSentences words) {
  /**
   * Each point is a time from {@code startMs} on, and what the job, other large jobs and the rest
   * hold.
   */
  record Occupancy(
      String unit,
      String job,
      double capacity,
      double need,
      long startMs,
      long endMs,
      long submitMs,
      long jobEndMs,
      @Nullable Long forcedMs,
      List<List<BigDecimal>> points) {}

  /** Each point is a delay and the share of jobs up to it. */
  record Distribution(String policy, List<List<BigDecimal>> points) {}

  record Distributions(List<Distribution> curves) {}

  /**
   * The values are the node's place in the list, the top and the bottom of its GPUs as shares of
   * the node, and the start and the end in seconds after {@code startMs}.
   */
  record Phase(String job, String model, String phase, List<BigDecimal> values) {}

  record Timeline(
      String job,
      List<String> nodes,
      long startMs,
      long endMs,
      long submitMs,
      @Nullable Long forcedMs,
      List<Phase> blocks) {}

  List<Figure> schedules() {
    return List.of(
        schedule(loss().policy(), loss().jobDelayS()),
        schedule(loss().baseline(), loss().jobBaselineDelayS()));
  }

  List<Figure> distributions() {
    return List.of(distribution(false), distribution(true));
  }

  /** One for each policy that ran on nodes, over the same time and the same nodes. */
  List<Figure> timelines() {
    return words.explanation().timeline().stream()
        .map(NodeTimelineRow::policy)
        .distinct()
        .map(this::timeline)
        .toList();
  }

  private Figure schedule(String policy, double delay) {
    LossRow loss = loss();
    List<OccupancyRow> rows =
        words.explanation().occupancy().stream()
            .filter(row -> row.policy().equals(policy))
            .toList();
    double start = rows.get(0).fromS();
    Grid<OccupancyRow> values =
        new Grid<>(rows)
            .spelled("From", row -> 1_000 * (row.fromS() - start), row -> words.time(row.fromS()))
            .amount("The job", OccupancyRow::jobGpus)
            .amount("Others of the largest", OccupancyRow::largeGpus)
            .amount("Smaller jobs", OccupancyRow::smallGpus);
    return new Figure(
        "schedule",
        "With " + policy + ", the job is delayed " + words.span(delay),
        policy.equals(loss.baseline())
            ? "Each step is the mean of its stretch of time. The job fits only when the others hold"
                + " no more than the dashed line."
            : "",
        new Occupancy(
            words.trace().resource().plural(),
            loss.jobId(),
            loss.capacityGpus(),
            loss.jobGpus(),
            shown(start),
            shown(rows.get(rows.size() - 1).toS()),
            shown(loss.jobSubmitS()),
            shown(loss.jobSubmitS() + delay + loss.jobDurationS()),
            forced(policy),
            values.points()),
        values);
  }

  private Figure distribution(boolean large) {
    List<DelayShareRow> rows =
        words.explanation().delayShares().stream().filter(row -> row.large() == large).toList();
    Function<String, Distribution> curve =
        policy ->
            new Distribution(
                policy,
                rows.stream()
                    .filter(row -> row.policy().equals(policy))
                    .map(row -> Figure.point(row.delayS(), row.share()))
                    .toList());
    return new Figure(
        "ecdf",
        large ? "Delay of the largest jobs" : "Delay of all jobs",
        large ? "" : "A better median can hide a worse tail.",
        new Distributions(List.of(curve.apply(loss().policy()), curve.apply(loss().baseline()))),
        new Grid<>(rows)
            .text("Policy", DelayShareRow::policy)
            .number("Delay", DelayShareRow::delayS, words::span)
            .number("Jobs up to it", DelayShareRow::share, Words::percent));
  }

  private Figure timeline(String policy) {
    List<NodeTimelineRow> all = words.explanation().timeline();
    List<NodeTimelineRow> rows = all.stream().filter(row -> row.policy().equals(policy)).toList();
    List<String> nodes = all.stream().map(NodeTimelineRow::node).distinct().toList();
    double from = all.stream().mapToDouble(NodeTimelineRow::fromS).min().orElseThrow();
    double to = all.stream().mapToDouble(NodeTimelineRow::toS).max().orElseThrow();
    return new Figure(
        "phases",
        "The nodes with " + policy,
        "Each row is a node, with every job that ran on it. The job that is followed has a dark"
            + " frame."
            + (nodes.size() < words.nodes()
                ? " These are "
                    + nodes.size()
                    + " of the pool's "
                    + Words.count(words.nodes(), "node")
                    + ", with the job's own among them."
                : "")
            + (to < loss().jobSubmitS() + Math.max(loss().jobDelayS(), loss().jobBaselineDelayS())
                ? " Too many jobs ran to draw its whole wait."
                : ""),
        new Timeline(
            loss().jobId(),
            nodes,
            shown(from),
            shown(to),
            shown(loss().jobSubmitS()),
            forced(policy),
            rows.stream().map(row -> phase(row, nodes.indexOf(row.node()), from)).toList()),
        new Grid<>(rows)
            .text("Node", NodeTimelineRow::node)
            .text("Job", NodeTimelineRow::jobId)
            .text("Phase", row -> Words.label(row.phase()))
            .text("From", row -> words.time(row.fromS()))
            .number("For", row -> row.toS() - row.fromS(), words::span));
  }

  private static Phase phase(NodeTimelineRow row, int place, double from) {
    return new Phase(
        row.jobId(),
        Objects.requireNonNullElse(row.model(), ""),
        Words.label(row.phase()),
        Figure.point(
            place,
            (double) row.firstGpu() / (double) row.nodeGpus(),
            (double) (row.firstGpu() + row.gpus()) / (double) row.nodeGpus(),
            row.fromS() - from,
            row.toS() - from));
  }

  private @Nullable Long forced(String policy) {
    return words
        .forced()
        .filter(best -> policy.equals(loss().policy()))
        .map(best -> shown(best.timeS()))
        .orElse(null);
  }

  private LossRow loss() {
    return words.explanation().loss();
  }

  private long shown(double seconds) {
    return words.trace().shownMs(Millis.ofSeconds(seconds));
  }
}
