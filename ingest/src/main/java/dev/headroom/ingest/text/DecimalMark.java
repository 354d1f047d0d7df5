package dev.headroom.ingest.text;

/** What sets off the fraction in a number such as 1,500 or 1.500. */
public enum DecimalMark {
  POINT,
  COMMA
}
