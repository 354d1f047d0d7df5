package dev.headroom.simulation.workload;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One horizon's results over several seeds. A mean response is the mean of the seeds' own, as it is
 * for alpha; counts are totals.
 */
public record Averages(List<RunResult> seeds) {
  /** Takes one horizon from each seed's results. */
  public static Averages of(List<List<RunResult>> bySeed, int horizon) {
    return new Averages(bySeed.stream().map(results -> results.get(horizon)).toList());
  }

  public double concurrency() {
    return seeds.stream().mapToDouble(RunResult::concurrency).average().orElseThrow();
  }

  public double utilization() {
    return seeds.stream().mapToDouble(RunResult::utilization).average().orElseThrow();
  }

  public double extraNodes() {
    return seeds.stream().mapToDouble(RunResult::extraNodes).average().orElseThrow();
  }

  public double warmShare() {
    return seeds.stream().mapToDouble(RunResult::warmShare).average().orElseThrow();
  }

  /** The sums of some jobs: one class, or all. */
  public ClassResult total(Function<RunResult, ClassResult> jobs) {
    return seeds.stream().map(jobs).reduce(ClassResult::plus).orElseThrow();
  }

  /** Null if no such job finished under any seed. */
  public @Nullable Double meanResponse(Function<RunResult, ClassResult> jobs) {
    return mean(jobs.andThen(ClassResult::meanResponse));
  }

  /** Null if no such job arrived under any seed. */
  public @Nullable Double flowBalance(Function<RunResult, ClassResult> jobs) {
    return mean(jobs.andThen(ClassResult::flowBalance));
  }

  private @Nullable Double mean(Function<RunResult, OptionalDouble> figure) {
    OptionalDouble mean =
        seeds.stream().map(figure).flatMapToDouble(OptionalDouble::stream).average();
    return mean.isPresent() ? mean.getAsDouble() : null;
  }
}
