package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.replay.DelayCounts;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.replay.Statistic;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;

/**
 * Brings a replay's figures to the level that the log recorded. The log gives the level, and the
 * replay gives the change: a figure becomes (recorded + c) x (replayed + c) / (replayed today + c)
 * - c, where the cushion c keeps the ratio of two short waits from being huge.
 */
public final class Anchor implements Serializable {
  /** Leaves every figure as it was replayed. */
  static final Anchor NONE = new Anchor(Map.of(), 0);

  private static final long serialVersionUID = 1L;

  private static final double LONGEST_CUSHION_SECONDS = 600;
  private static final int FEWEST_IN_A_LIMIT_CLASS = 30;
  private static final int FEWEST_IN_A_BAND = 10;

  /** One job of the log: what it really waited, and its delay in today's replay. */
  record Observation(ReplayJob job, long replayedMillis) {}

  /** The figures of some jobs, in seconds. */
  private record Level(long jobs, Map<Statistic, Double> recorded, Map<Statistic, Double> replayed)
      implements Serializable {}

  private final Map<Peers, Level> levels;
  private final double cushion;

  private Anchor(Map<Peers, Level> levels, double cushion) {
    this.levels = levels;
    this.cushion = cushion;
  }

  /** Takes the log's own jobs. Those without a recorded wait count only in the replay's figures. */
  static Anchor of(List<Observation> today, double cushionSeconds) {
    Map<Peers, List<Observation>> members = new HashMap<>();
    for (Observation one : today) {
      JobGroup band = requireNonNull(one.job().group());
      for (Peers peers :
          List.of(
              Peers.all(JobGroup.ALL),
              Peers.all(band),
              new Peers(band, LimitClass.of(one.job().timeLimit())))) {
        members.computeIfAbsent(peers, any -> new ArrayList<>()).add(one);
      }
    }
    Map<Peers, Level> levels = new HashMap<>();
    members.forEach(
        (peers, own) -> {
          DelayCounts recorded =
              DelayCounts.of(
                  own.stream()
                      .mapToLong(one -> one.job().recordedWait())
                      .filter(wait -> wait != ReplayJob.UNRECORDED));
          DelayCounts replayed =
              DelayCounts.of(own.stream().mapToLong(Observation::replayedMillis));
          if (recorded.jobs() > 0) {
            levels.put(peers, new Level(recorded.jobs(), recorded.figures(), replayed.figures()));
          }
        });
    return new Anchor(levels, cushionSeconds);
  }

  /** A tenth of the mean run time, and at most ten minutes. */
  static double cushionSeconds(List<ReplayJob> log) {
    return cushionSeconds(log.stream().mapToLong(ReplayJob::duration).average().orElse(0));
  }

  public static double cushionSeconds(double meanRunMillis) {
    return Math.min(LONGEST_CUSHION_SECONDS, Math.max(1, meanRunMillis / 10) / 1_000);
  }

  /** The formula, for one figure. All are in seconds. */
  public static double move(
      double recorded, double replayedToday, double replayed, double cushion) {
    // On faster cards a delay can be negative, and a wait cannot.
    double today = Math.max(0, replayedToday);
    // Written as a difference, so that today's figure is exactly the recorded one.
    return Math.max(
        0, recorded + (recorded + cushion) * (Math.max(0, replayed) - today) / (today + cushion));
  }

  /** The figures of some jobs together, in seconds. Takes their delays, by who their peers are. */
  Map<Statistic, Double> figures(Map<Peers, DelayCounts> delays) {
    Map<Statistic, Double> figures = new EnumMap<>(Statistic.class);
    double lowerPercentile = Double.NEGATIVE_INFINITY;
    for (Statistic statistic : Statistic.values()) {
      double figure = figure(statistic, delays);
      if (statistic != Statistic.MEAN) {
        figure = Math.max(figure, lowerPercentile);
        lowerPercentile = figure;
      }
      figures.put(statistic, figure);
    }
    return figures;
  }

  private double figure(Statistic statistic, Map<Peers, DelayCounts> delays) {
    if (delays.size() == 1) {
      Map.Entry<Peers, DelayCounts> only = delays.entrySet().iterator().next();
      return mover(statistic, only.getKey()).applyAsDouble(statistic.of(only.getValue()));
    }
    // Jobs of several kinds are each moved as their own kind is, and then summed up.
    return statistic.of(
        delays.entrySet().stream()
            .map(kind -> kind.getValue().mapSeconds(mover(statistic, kind.getKey())))
            .reduce(DelayCounts::plus)
            .orElseThrow());
  }

  private DoubleUnaryOperator mover(Statistic statistic, Peers peers) {
    if (levels.isEmpty()) {
      return DoubleUnaryOperator.identity();
    }
    Level level = level(peers);
    double recorded = requireNonNull(level.recorded().get(statistic));
    double today = requireNonNull(level.replayed().get(statistic));
    return replayed -> move(recorded, today, replayed, cushion);
  }

  /** That of the peers themselves, or else of their band, or of the nearest with enough jobs. */
  private Level level(Peers peers) {
    Level own = levels.get(peers);
    if (own != null && (peers.limit() == null || own.jobs() >= FEWEST_IN_A_LIMIT_CLASS)) {
      return own;
    }
    return peers.group().bandsByNearness().stream()
        .map(band -> levels.get(Peers.all(band)))
        .filter(band -> band != null && band.jobs() >= FEWEST_IN_A_BAND)
        .findFirst()
        .orElseGet(() -> requireNonNull(levels.get(Peers.all(JobGroup.ALL))));
  }
}
