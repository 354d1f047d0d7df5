package dev.headroom.bridge.place;

import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.boundary.Axis;
import dev.headroom.simulation.boundary.BoundarySensitivity;
import dev.headroom.simulation.boundary.Crossing;
import dev.headroom.simulation.boundary.CrossingSearch;
import dev.headroom.simulation.boundary.Curve;
import dev.headroom.simulation.boundary.PoolModel;
import dev.headroom.simulation.boundary.ProbeResult;
import dev.headroom.simulation.boundary.SearchSettings;
import dev.headroom.simulation.boundary.SlowdownSearch;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A pool's job against the boundary of one model. The probes stay at hand for further questions.
 */
final class BoundaryAssessment {

  private final PoolAtCapacity candidate;
  private final PoolModel model;
  private final SearchSettings settings;
  private final Axis axis;
  private final Curve curve;
  private final Crossing boundary;

  BoundaryAssessment(PoolAtCapacity candidate, PoolModel model, SearchSettings settings) {
    this.candidate = candidate;
    this.model = model;
    this.settings = settings;
    axis = model.ratios();
    curve = new Curve(model::at, settings);

    Crossing found = CrossingSearch.find(curve, axis, settings.alphaLine());
    // Where the job lies among the probes that carry the interval, its verdict must not rest on
    // interpolation.
    if (holdsOwnJob()
        && curve.fullProbes().lowerKey(ownStep()) != null
        && curve.fullProbes().higherKey(ownStep()) != null) {
      curve.at(ownStep());
      found = CrossingSearch.find(curve, axis, settings.alphaLine());
    }
    boundary = found;
  }

  PoolModel model() {
    return model;
  }

  SearchSettings settings() {
    return settings;
  }

  Crossing boundary() {
    return boundary;
  }

  BoundarySensitivity sensitivity() {
    return BoundarySensitivity.of(curve, axis);
  }

  Curve curve() {
    return curve;
  }

  long ownStep() {
    return axis.step(candidate.ratio());
  }

  /** The step at which the model is described: the boundary, or the end of the range. */
  long boundaryStep() {
    return axis.step(boundary.value());
  }

  boolean holdsOwnJob() {
    return candidate.ratio() <= 1 && ownStep() <= axis.highest();
  }

  boolean ownJobDiverges() {
    return !holdsOwnJob()
        || (!curve.hardlyWaits(ownStep()) && ownProbe().alpha() >= settings.alphaLine());
  }

  private ProbeResult ownProbe() {
    return curve.hardlyWaits(ownStep()) ? curve.glance(ownStep()) : curve.settled(ownStep());
  }

  PlacementRow.JobFate jobFate() {
    if (!holdsOwnJob()) {
      return PlacementRow.JobFate.INFEASIBLE;
    }
    return ownJobDiverges() ? PlacementRow.JobFate.STARVES : PlacementRow.JobFate.KEEPS_UP;
  }

  Verdict verdict() {
    return boundary.outcome() == Crossing.Outcome.NONE && !holdsOwnJob()
        ? Verdict.NOT_PLACED
        : Verdict.of(
            candidate.ratio(),
            boundary,
            boundary.outcome() == Crossing.Outcome.BELOW_RANGE && ownJobDiverges());
  }

  @Nullable Double slowdown() {
    double slowdown = ownJobDiverges() ? Double.POSITIVE_INFINITY : ownProbe().slowdown();
    return Double.isInfinite(slowdown) ? null : slowdown;
  }

  /** The largest job under the interval whose slowdown is bearable; null if there is none. */
  @Nullable Double maxSafeGpus() {
    long top =
        Double.isInfinite(boundary.low())
            ? axis.highest()
            : (long) Math.ceil(boundary.low() * (double) axis.steps() - 1e-9) - 1;
    // The job's own probe comes first, so that the advice cannot contradict it. A job that
    // hardly waits needs none, unless the limit is nearly as low as its slowdown.
    if (holdsOwnJob()
        && (!curve.hardlyWaits(ownStep())
            || candidate.options().maxSlowdown() < 2 * ownProbe().slowdown())) {
      curve.settled(ownStep());
    }
    OptionalLong found =
        top < 1
            ? OptionalLong.empty()
            : SlowdownSearch.largestWithin(
                curve,
                new Axis(1, top, axis.steps()),
                candidate.options().maxSlowdown(),
                settings.alphaLine());
    if (found.isEmpty()) {
      return null;
    }
    long safe = found.getAsLong();
    double gpus = (double) safe * candidate.capacityGpus() / (double) axis.steps();
    double rounded =
        gpus < 1 ? Math.floor(gpus * JobRow.MILLI + 1e-9) / JobRow.MILLI : Math.floor(gpus + 1e-9);
    // Rounding down must not advise against a job that was itself found safe.
    boolean ownIsSafe = safe >= ownStep() && verdict() == Verdict.CLEAR;
    return ownIsSafe ? Math.max(rounded, candidate.jobGpus()) : rounded;
  }
}
