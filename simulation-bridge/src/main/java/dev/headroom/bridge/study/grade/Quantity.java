package dev.headroom.bridge.study.grade;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.study.run.BoundaryRow;
import dev.headroom.bridge.study.run.SweepCellResult;
import dev.headroom.data.user.Words;
import dev.headroom.simulation.boundary.Crossing;
import dev.headroom.simulation.boundary.ProbeResult;
import dev.headroom.simulation.workload.Averages;
import dev.headroom.simulation.workload.RunResult;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The figures that an expectation can be about. */
enum Quantity {
  BOUNDARY(Level.CELL),
  BOUNDARY_LOW(Level.CELL),
  BOUNDARY_HIGH(Level.CELL),
  MARGIN(Level.CELL),
  OUTCOME(Level.CELL),
  VERDICT(Level.CELL),
  ALPHA(Level.SIZE),
  BACKLOG_GROWTH(Level.SIZE),
  MEAN_RUNNING(Level.HORIZON),
  UTILIZATION(Level.HORIZON),
  OVERALL_RESPONSE(Level.HORIZON),
  EXTRA_NODES(Level.HORIZON),
  WARM_SHARE(Level.HORIZON),
  MEAN_RESPONSE(Level.CLASS),
  FLOW_BALANCE(Level.CLASS);

  /** How finely a figure is given. */
  enum Level {
    CELL,
    SIZE,
    HORIZON,
    CLASS
  }

  final Level level;

  Quantity(Level level) {
    this.level = level;
  }

  /** The values of a figure that is a word; empty for a number. */
  List<String> words() {
    Enum<?>[] constants =
        this == OUTCOME
            ? Crossing.Outcome.values()
            : this == VERDICT ? Verdict.values() : new Enum<?>[0];
    return Arrays.stream(constants).map(Words::label).toList();
  }

  /** A number or a constant; null where the point has none. */
  @Nullable Object at(Point point, SweepCellResult result) {
    BoundaryRow row = result.boundary();
    Supplier<ProbeResult> probe =
        () -> requireNonNull(result.readings().get(requireNonNull(point.size()).step()));
    Supplier<Averages> runs = () -> Averages.of(probe.get().results(), point.horizon());
    return switch (this) {
      case BOUNDARY -> row.boundary();
      case BOUNDARY_LOW -> row.boundaryLow();
      case BOUNDARY_HIGH -> row.boundaryHigh();
      case MARGIN -> row.margin();
      case OUTCOME -> row.outcome();
      case VERDICT -> row.verdict();
      case ALPHA -> probe.get().alpha();
      case BACKLOG_GROWTH -> probe.get().backlogGrowth();
      case MEAN_RUNNING -> runs.get().concurrency();
      case UTILIZATION -> runs.get().utilization();
      case OVERALL_RESPONSE -> runs.get().meanResponse(RunResult::allClasses);
      case EXTRA_NODES -> runs.get().extraNodes();
      case WARM_SHARE -> runs.get().warmShare();
      case MEAN_RESPONSE -> runs.get().meanResponse(RunResult.ofClass(point.jobClass()));
      case FLOW_BALANCE -> runs.get().flowBalance(RunResult.ofClass(point.jobClass()));
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
