package dev.headroom.bridge.place;

import dev.headroom.simulation.boundary.Axis;
import dev.headroom.simulation.boundary.CrossingSearch;
import dev.headroom.simulation.boundary.Curve;
import dev.headroom.simulation.boundary.Horizons;
import dev.headroom.simulation.boundary.PoolModel;
import dev.headroom.simulation.boundary.Runner;
import dev.headroom.simulation.boundary.SearchSettings;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.RunResult;
import dev.headroom.simulation.workload.Simulation;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How many seeds the searches of one pool and policy get. A pool whose job lies far under the
 * boundary in both views gets half of them: its verdict would be the same with any number.
 */
final class Effort {
  /** In shares of the pool: how far under the glances' guess, and then under the interval. */
  private static final double FAR_UNDER_GUESS = 0.15;

  private static final double FAR_UNDER_INTERVAL = 0.05;

  private final PoolAtCapacity candidate;
  private final PolicySpec policy;
  private final Map<Simulation<?>, List<RunResult>> memory = new ConcurrentHashMap<>();
  private @Nullable Boolean seemsClear;

  Effort(PoolAtCapacity candidate, PolicySpec policy) {
    this.candidate = candidate;
    this.policy = policy;
  }

  /** Searches a view's boundary, again with all seeds if half of them leave any doubt. */
  BoundaryAssessment assess(View view, Runner runner) {
    PoolModel model = candidate.model(view);
    SearchSettings all = settings(view, runner);
    if (seemsClear(runner)) {
      BoundaryAssessment rough = new BoundaryAssessment(candidate, model, all.withHalfTheSeeds());
      if (rough.verdict() == Verdict.CLEAR
          && candidate.ratio() < rough.boundary().low() - FAR_UNDER_INTERVAL) {
        return rough;
      }
    }
    return new BoundaryAssessment(candidate, model, all);
  }

  /** The first view's search takes the glances of both, and the other then finds its own done. */
  private synchronized boolean seemsClear(Runner runner) {
    if (seemsClear == null) {
      seemsClear = Stream.of(View.BUSY, View.MATCHED).allMatch(view -> seemsClear(view, runner));
    }
    return seemsClear;
  }

  private boolean seemsClear(View view, Runner runner) {
    try {
      PoolModel model = candidate.model(view);
      SearchSettings half = settings(view, runner).withHalfTheSeeds();
      Axis ratios = model.ratios();
      double guess = CrossingSearch.guess(new Curve(model::at, half), ratios, half.alphaLine());
      return candidate.ratio()
          < Math.min(guess, ratios.value((double) ratios.highest())) - FAR_UNDER_GUESS;
    } catch (Unplaceable | Horizons.TooLongException e) {
      // That view's own search says why it has no verdict.
      return true;
    }
  }

  private SearchSettings settings(View view, Runner runner) {
    return new SearchSettings(
        candidate.scheduler(policy, view),
        candidate.options().seedSet(),
        candidate.options().alphaLine(),
        new RememberingRunner(runner, memory));
  }
}
