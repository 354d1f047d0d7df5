package dev.headroom.ingest.text;

import dev.headroom.data.user.Words;

/** A cell that can be read in two ways, or only wrongly. It stops the run, with the way out. */
public final class AmbiguousValue extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public AmbiguousValue(String cell, String causeAndWayOut) {
    super(Words.quote(cell) + " " + causeAndWayOut, null, false, false);
  }
}
