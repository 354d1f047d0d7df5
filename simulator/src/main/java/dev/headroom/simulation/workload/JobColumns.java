package dev.headroom.simulation.workload;

import dev.headroom.simulation.engine.Arrivals;
import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.engine.Units;
import dev.headroom.simulation.site.SiteRules;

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

  default SiteRules rules() {
    return SiteRules.NONE;
  }

  /** Its place among the kinds of the rules, where those have any. */
  default int kind(int number) {
    return 0;
  }

  /** When it was submitted, which is before its arrival if it was held or depended on another. */
  default long firstSubmitted(int number) {
    return submitTime(number);
  }

  /** A number for the array that it is a task of. */
  default int array(int number) {
    return Arrivals.NO_ARRAY;
  }
}
