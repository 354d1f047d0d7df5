package dev.headroom.simulation.workload;

import java.io.Serializable;
import java.util.List;
import java.util.function.Function;

/**
 * One synthetic run at one horizon. Time averages run from the end of warm-up to the last arrival.
 *
 * @param jobs the horizon
 * @param concurrency the mean number of running jobs
 * @param utilization the mean share of the GPUs in use
 * @param classes in the order of the workload's classes
 * @param extraNodes the mean number of nodes beyond the fewest, for each start
 * @param warmShare the share of the starts that found their model loaded
 */
public record RunResult(
    int jobs,
    double concurrency,
    double utilization,
    List<ClassResult> classes,
    double extraNodes,
    double warmShare)
    implements Serializable {
  /** A run without nodes. */
  public RunResult(int jobs, double concurrency, double utilization, List<ClassResult> classes) {
    this(jobs, concurrency, utilization, classes, 0, 0);
  }

  /** Picks one class from any result. */
  public static Function<RunResult, ClassResult> ofClass(int index) {
    return result -> result.classes.get(index);
  }

  public ClassResult allClasses() {
    return classes.stream().reduce(ClassResult::plus).orElseThrow();
  }
}
