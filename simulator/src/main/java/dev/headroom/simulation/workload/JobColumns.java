package dev.headroom.simulation.workload;

import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.engine.Units;
import java.util.Map;

/**
 * Given jobs in arrival order, wherever their caller keeps them. A job's number is its place in
 * that order.
 */
public interface JobColumns {
  int size();

  long submitTime(int number);

  long need(int number);

  long duration(int number);

  long estimate(int number);

  Owner owner(int number);

  /** A number for its model, from 0; -1 if it has none. */
  default int model(int number) {
    return -1;
  }

  default Units units() {
    return Units.PLAIN;
  }

  /**
   * The most that an account holds at one time, by {@link Owner#accountOrUser}. No job needs more
   * than its cap.
   */
  default Map<String, Long> caps() {
    return Map.of();
  }
}
