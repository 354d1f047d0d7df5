package dev.headroom.ingest.text;

import dev.headroom.data.user.Words;

/** A cell that is not what its column holds. It spoils its record, and no more. */
public final class BadValue extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadValue(String cell, String expected) {
    super(Words.quote(cell) + " is not " + expected, null, false, false);
  }
}
