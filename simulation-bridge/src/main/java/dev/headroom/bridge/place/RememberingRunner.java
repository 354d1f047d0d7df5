package dev.headroom.bridge.place;

import static java.util.Objects.requireNonNull;

import dev.headroom.simulation.boundary.Runner;
import dev.headroom.simulation.workload.RunResult;
import dev.headroom.simulation.workload.Seed;
import dev.headroom.simulation.workload.Simulation;
import dev.headroom.simulation.workload.SyntheticRun;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Simulates each seed of a probe once, for all searches that share its memory. The matched view is
 * mostly the same model at any capacity, so a search at another one then costs nothing.
 */
record RememberingRunner(Runner runner, Map<Simulation<?>, List<RunResult>> memory)
    implements Runner {
  @Override
  public <T> List<T> run(List<Simulation<T>> batch) {
    return runner.run(batch);
  }

  @Override
  public List<List<RunResult>> run(SyntheticRun run, List<Seed> seeds) {
    List<Seed> missing =
        seeds.stream().filter(seed -> !memory.containsKey(run.under(seed))).toList();
    if (!missing.isEmpty()) {
      Iterator<List<RunResult>> results = runner.run(run, missing).iterator();
      missing.forEach(seed -> memory.put(run.under(seed), results.next()));
    }
    return seeds.stream().map(seed -> requireNonNull(memory.get(run.under(seed)))).toList();
  }
}
