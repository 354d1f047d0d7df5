package dev.headroom.simulation.boundary;

import dev.headroom.simulation.workload.RunResult;
import dev.headroom.simulation.workload.Seed;
import dev.headroom.simulation.workload.SyntheticRun;
import java.util.List;

/** Runs simulations, here or on a cluster. Results depend only on the run and the seeds. */
@FunctionalInterface
public interface Runner {
  /** Runs them one after another on the calling thread. */
  Runner HERE = (run, seeds) -> seeds.stream().map(run::run).toList();

  /** For each seed, a result for each horizon. */
  List<List<RunResult>> run(SyntheticRun run, List<Seed> seeds);
}
