package dev.headroom.analysis.waits;

import dev.headroom.data.user.Words;

/** A job's share of its pool's capacity. */
public enum Band {
  /** Under 1/64. */
  TINY,
  /** Under 1/16. */
  SMALL,
  /** Under 1/4. */
  MEDIUM,
  LARGE;

  /** Stands in a table for the jobs of all bands together. */
  public static final String ALL = "all";

  /** Stands there for the jobs of all bands that waited longer than the longest wait allowed. */
  public static final String STARVED = "starved";

  private final String label = Words.label(this);

  /** Takes both amounts in the same unit. */
  public static Band of(long size, long capacity) {
    return 64 * size < capacity
        ? TINY
        : 16 * size < capacity ? SMALL : 4 * size < capacity ? MEDIUM : LARGE;
  }

  public String label() {
    return label;
  }
}
