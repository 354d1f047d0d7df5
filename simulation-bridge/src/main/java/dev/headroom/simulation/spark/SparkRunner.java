package dev.headroom.simulation.spark;

import dev.headroom.data.spark.Cluster;
import dev.headroom.data.user.Progress;
import dev.headroom.simulation.boundary.Runner;
import dev.headroom.simulation.boundary.Searches;
import dev.headroom.simulation.workload.RunResult;
import dev.headroom.simulation.workload.Seed;
import dev.headroom.simulation.workload.SyntheticRun;
import java.util.List;

/** Makes a Spark job of each probe, with a task for each seed. */
public record SparkRunner(Cluster cluster) implements Runner {
  @Override
  public List<List<RunResult>> run(SyntheticRun run, List<Seed> seeds) {
    return cluster.tasks(seeds).map(run::run).collect();
  }

  /** Runs searches side by side, enough of them at once that the cluster always has work. */
  public <T> List<T> runAll(Progress progress, List<Searches.Search<T>> searches) {
    return Searches.run(this, cluster.context().defaultParallelism() + 2, progress, searches);
  }
}
