package dev.headroom.bridge.replay;

import dev.headroom.simulation.engine.Owner;
import java.io.Serializable;
import java.util.Collections;
import java.util.SortedMap;

/**
 * The most that some accounts hold of a pool at one time.
 *
 * @param milliGpus by account or, for jobs that have none, by user
 */
public record AccountCaps(SortedMap<String, Long> milliGpus) implements Serializable {
  public static final AccountCaps NONE = new AccountCaps(Collections.emptySortedMap());

  public boolean isEmpty() {
    return milliGpus.isEmpty();
  }

  /** These caps, or none in a plain replay. */
  public AccountCaps under(Holds holds) {
    return holds == Holds.KEEP ? this : NONE;
  }

  /** Whether a job could ever start. */
  public boolean allow(Owner owner, long jobMilliGpus) {
    return jobMilliGpus <= milliGpus.getOrDefault(owner.accountOrUser(), Long.MAX_VALUE);
  }
}
