package dev.headroom.bridge.place;

import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.search.SearchFindings;
import dev.headroom.data.table.Millis;
import dev.headroom.simulation.boundary.BoundarySensitivity;
import dev.headroom.simulation.boundary.Crossing;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.PolicyType;
import dev.headroom.simulation.workload.Workload;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * What placing one pool, in one view and under one policy, came to. It has either evidence or a
 * reason for having none.
 */
record Placement(
    PoolAtCapacity candidate,
    View view,
    PolicySpec policy,
    Optional<Evidence> evidence,
    @Nullable NotPlacedReason reason,
    @Nullable Double reasonValue) {
  /**
   * What the simulations showed.
   *
   * @param criticalLoad only in the busy view
   * @param control only past the boundary
   * @param clearCapacity only at risk on an inferred capacity
   */
  record Evidence(
      BoundaryAssessment assessment,
      BoundarySensitivity sensitivity,
      Optional<Double> maxSafeGpus,
      Optional<Crossing> criticalLoad,
      Optional<EasyControl> control,
      Optional<Double> clearCapacity) {}

  PlacementRow row(String note) {
    Optional<BoundaryAssessment> assessment = evidence.map(Evidence::assessment);
    Optional<Workload> described = assessment.map(found -> found.model().at(found.boundaryStep()));
    Optional<Crossing> boundary =
        assessment.map(BoundaryAssessment::boundary).filter(Crossing::found);
    Optional<Crossing> critical = evidence.flatMap(Evidence::criticalLoad);
    Optional<Crossing> criticalFound = critical.filter(Crossing::found);
    Optional<EasyControl> control = evidence.flatMap(Evidence::control);
    Optional<BoundarySensitivity> sensitivity = evidence.map(Evidence::sensitivity);
    Optional<SearchFindings> search =
        evidence.map(
            found ->
                SearchFindings.of(
                    found.assessment().model(),
                    found.assessment().boundary(),
                    found.sensitivity()));
    Optional<BoundarySensitivity.Disagreement> disagreement =
        search.flatMap(SearchFindings::disagreement);
    return new PlacementRow(
        candidate.pool().trace(),
        candidate.pool().pool(),
        view,
        policy.toString(),
        described.map(Workload::load).orElse(null),
        described.map(Workload::concurrency).orElse(null),
        /* frequency= */ described.map(workload -> workload.classes().get(0).weight()).orElse(null),
        /* frequencyFloored= */ search.map(SearchFindings::frequencyRaisedFrom).isPresent(),
        candidate.ratio(),
        /* boundary= */ boundary.map(Crossing::value).orElse(null),
        /* boundaryLow= */ boundary.map(Crossing::low).orElse(null),
        /* boundaryHigh= */ boundary.map(Crossing::high).orElse(null),
        /* margin= */ boundary.map(found -> found.value() - candidate.ratio()).orElse(null),
        assessment.map(BoundaryAssessment::slowdown).orElse(null),
        evidence.flatMap(Evidence::maxSafeGpus).orElse(null),
        assessment.map(BoundaryAssessment::verdict).orElse(Verdict.NOT_PLACED),
        note,
        /* boundaryOutcome= */ search.map(SearchFindings::outcome).orElse(null),
        candidate.jobGpus(),
        /* jobStated= */ candidate.statedJob().isPresent(),
        /* criticalLoad= */ criticalFound.map(Crossing::value).orElse(null),
        /* criticalLoadLow= */ criticalFound.map(Crossing::low).orElse(null),
        /* criticalLoadHigh= */ criticalFound.map(Crossing::high).orElse(null),
        /* criticalLoadOutcome= */ critical.map(Crossing::outcome).orElse(null),
        evidence.flatMap(Evidence::clearCapacity).orElse(null),
        control.map(EasyControl::keepsUp).orElse(null),
        sensitivity.map(BoundarySensitivity::atLowLine).orElse(null),
        sensitivity.map(BoundarySensitivity::atHighLine).orElse(null),
        control.map(EasyControl::slowdown).orElse(null),
        control.map(EasyControl::avoidsHarm).orElse(null),
        reason,
        reasonValue,
        assessment.map(BoundaryAssessment::jobFate).orElse(null),
        search.map(SearchFindings::rangeEnd).orElse(null),
        search.map(SearchFindings::possibleFrom).orElse(null),
        search.map(SearchFindings::concurrencyRaisedFrom).orElse(null),
        search.map(SearchFindings::frequencyRaisedFrom).orElse(null),
        disagreement.map(BoundarySensitivity.Disagreement::ratio).orElse(null),
        disagreement.map(BoundarySensitivity.Disagreement::alpha).orElse(null),
        disagreement.map(BoundarySensitivity.Disagreement::backlogGrowth).orElse(null),
        described
            .map(workload -> policy.mayLeaveGaps(workload.gpus(), workload.needs()))
            .orElse(null),
        estimates(),
        windowSeconds(),
        longestLimitSeconds());
  }

  private @Nullable Estimates estimates() {
    return evidence.isEmpty() || !policy.has(PolicyType.Trait.PLANS_BY_LIMITS)
        ? null
        : candidate.limits() == null ? Estimates.EXACT : Estimates.LIMIT;
  }

  private @Nullable Double windowSeconds() {
    if (evidence.isEmpty()) {
      return null;
    }
    OptionalDouble window =
        policy.windowSeconds(candidate.scheduler(policy, view).scale().units(1));
    return window.isEmpty() ? null : Millis.toSeconds(Math.round(1_000 * window.getAsDouble()));
  }

  private @Nullable Double longestLimitSeconds() {
    LimitSample limits = candidate.limits();
    return estimates() == null || limits == null ? null : Millis.toSeconds(limits.longestMs());
  }
}
