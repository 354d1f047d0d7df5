package dev.headroom.simulation.engine;

import dev.headroom.simulation.quota.Ledger;

/** An engine's {@link Ledger}, by size class. All jobs of a class are charged to the same limit. */
public final class Holdings {
  private final Arrivals source;
  private final long[] needs;
  private final Ledger ledger;

  /** Starts with nothing held. */
  public Holdings(Arrivals source) {
    this(source, new Ledger(source.limits()));
  }

  private Holdings(Arrivals source, Ledger ledger) {
    this.source = source;
    this.ledger = ledger;
    needs = source.needs();
  }

  Holdings copy() {
    return new Holdings(source, ledger.copy());
  }

  /** Whether one more job of a class would pass a limit. */
  public boolean isAtLimit(int sizeClass) {
    return ledger.blocking(source.limitOf(sizeClass), needs[sizeClass]) != null;
  }

  /** Charges so many jobs of a class. A negative count gives their room back. */
  public void charge(int sizeClass, int count) {
    ledger.charge(source.limitOf(sizeClass), count * needs[sizeClass]);
  }
}
