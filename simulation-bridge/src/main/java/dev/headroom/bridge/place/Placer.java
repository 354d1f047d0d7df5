package dev.headroom.bridge.place;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.boundary.Axis;
import dev.headroom.simulation.boundary.BoundarySensitivity;
import dev.headroom.simulation.boundary.BusyModel;
import dev.headroom.simulation.boundary.Crossing;
import dev.headroom.simulation.boundary.CrossingSearch;
import dev.headroom.simulation.boundary.Curve;
import dev.headroom.simulation.boundary.Horizons;
import dev.headroom.simulation.boundary.PoolModel;
import dev.headroom.simulation.boundary.ProbeResult;
import dev.headroom.simulation.boundary.Runner;
import dev.headroom.simulation.boundary.SearchSettings;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Places one pool in one view under one policy, and checks an alarm before raising it. */
final class Placer {
  private static final int MOST_CAPACITIES_TRIED = 5;

  /** Each try aims a little past the capacity that the last interval suggests. */
  private static final double CAPACITY_OVERSHOOT = 1.04;

  /**
   * A busy pool that is larger runs more jobs at once and so has a lower boundary. Its capacity
   * must grow by about this power of what the ratio alone asks for.
   */
  private static final double BUSY_GROWTH = 1.3;

  /** About how many full probes a placement costs. */
  private static final int USUAL_PROBES = 3;

  /** A slowdown from a partial probe may be on the wrong side of a limit that is this near. */
  private static final double DOUBTFUL_LOG_SLOWDOWN = 0.3;

  record Placed(Placement placement, List<AlphaRow> probes) {}

  private final PoolAtCapacity candidate;
  private final View view;
  private final PolicySpec policy;
  private final Effort effort;
  private final List<AlphaRow> probes = new ArrayList<>();

  Placer(PoolAtCapacity candidate, View view, PolicySpec policy, Effort effort) {
    this.effort = effort;
    this.candidate = candidate;
    this.view = view;
    this.policy = policy;
  }

  double guessedJobs() {
    try {
      PoolModel model = candidate.model(view);
      List<Integer> horizons =
          Horizons.of(model.at((model.ratios().lowest() + model.ratios().highest()) / 2));
      return (double) USUAL_PROBES
          * policy.relativeCost()
          * candidate.options().seeds()
          * horizons.get(horizons.size() - 1);
    } catch (Unplaceable | Horizons.TooLongException e) {
      return 0;
    }
  }

  Placed place(Runner runner) {
    try {
      Placement.Evidence evidence = evidence(effort.assess(view, runner));
      return new Placed(
          new Placement(candidate, view, policy, Optional.of(evidence), null, null), probes);
    } catch (Unplaceable e) {
      return notPlaced(e.reason(), null);
    } catch (Horizons.TooLongException e) {
      return notPlaced(
          e.isForConcurrency()
              ? NotPlacedReason.CONCURRENCY_TOO_HIGH
              : NotPlacedReason.FREQUENCY_TOO_LOW,
          e.value());
    }
  }

  private Placement.Evidence evidence(BoundaryAssessment assessment) {
    SearchSettings settings = assessment.settings();
    Double maxSafe = assessment.maxSafeGpus();
    BoundarySensitivity sensitivity = assessment.sensitivity();
    keep(candidate, AlphaRow.Search.RATIO, assessment.curve());
    Verdict verdict = assessment.verdict();
    Crossing critical = criticalLoad(assessment, settings);
    EasyControl control =
        (verdict == Verdict.PAST && assessment.holdsOwnJob())
            ? control(assessment, settings)
            : null;
    boolean inferred = candidate.pool().capacitySource() == PoolRow.CapacitySource.PEAK;
    Double clearCapacity =
        (verdict.isAtRisk() && inferred) ? clearCapacity(assessment, settings) : null;

    return new Placement.Evidence(
        assessment,
        sensitivity,
        Optional.ofNullable(maxSafe),
        Optional.ofNullable(critical),
        Optional.ofNullable(control),
        Optional.ofNullable(clearCapacity));
  }

  private Placed notPlaced(NotPlacedReason reason, @Nullable Double value) {
    return new Placed(
        new Placement(candidate, view, policy, Optional.empty(), reason, value), List.of());
  }

  /** The load at which the pool's own job reaches the boundary. Only the busy view has one. */
  private @Nullable Crossing criticalLoad(BoundaryAssessment assessment, SearchSettings settings) {
    if (!(assessment.model() instanceof BusyModel busy) || !assessment.holdsOwnJob()) {
      return null;
    }
    Axis loads = BusyModel.LOADS;
    Curve curve =
        new Curve(step -> busy.at(assessment.ownStep(), loads.value((double) step)), settings);
    // Most pools have no critical load, which one probe at the top shows.
    if (curve.hardlyWaits(loads.highest())) {
      return Crossing.none(BusyModel.HIGHEST_LOAD, Double.POSITIVE_INFINITY);
    }
    Crossing crossing = CrossingSearch.find(curve, loads, settings.alphaLine());
    keep(candidate, AlphaRow.Search.LOAD, curve);
    return crossing;
  }

  private EasyControl control(BoundaryAssessment assessment, SearchSettings settings) {
    Curve curve = new Curve(assessment.model()::at, settings.with(PolicySpec.EASY));
    ProbeResult control = curve.settled(assessment.ownStep());
    if (Math.abs(StrictMath.log(control.slowdown() / candidate.options().maxSlowdown()))
        < DOUBTFUL_LOG_SLOWDOWN) {
      control = curve.at(assessment.ownStep());
    }
    probes.add(AlphaRow.of(candidate, view, AlphaRow.Search.CONTROL, control));
    return EasyControl.of(control, candidate.options());
  }

  /** A capacity at which the same search gives the verdict clear; null if none was found. */
  private @Nullable Double clearCapacity(BoundaryAssessment atRisk, SearchSettings settings) {
    PoolAtCapacity larger = candidate;
    BoundaryAssessment last = atRisk;
    try {
      for (int tried = 0; tried < MOST_CAPACITIES_TRIED; tried++) {
        double excess = CAPACITY_OVERSHOOT * larger.ratio() / last.boundary().low();
        double gpus =
            Math.max(
                Math.floor(larger.capacityGpus()) + 1,
                Math.ceil(
                    larger.capacityGpus()
                        * StrictMath.pow(excess, view == View.BUSY ? BUSY_GROWTH : 1)));
        larger = candidate.withCapacity(Math.round(gpus) * JobRow.MILLI);
        last =
            new BoundaryAssessment(
                larger, larger.model(view), settings.with(larger.scheduler(policy, view)));
        keep(larger, AlphaRow.Search.CAPACITY, last.curve());
        if (last.verdict() == Verdict.CLEAR) {
          return gpus;
        }
      }
      return null;
    } catch (Unplaceable | Horizons.TooLongException e) {
      return null;
    }
  }

  private void keep(PoolAtCapacity probed, AlphaRow.Search search, Curve curve) {
    curve
        .readings()
        .values()
        .forEach(reading -> probes.add(AlphaRow.of(probed, view, search, reading)));
  }
}
