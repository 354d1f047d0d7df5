package dev.headroom.ingest.tables;

/** The kind of a warning, by which a program can tell it without reading its sentence. */
public enum NoteCode {
  /** Something about how the log was written or read. */
  READING,
  /** Something about the inputs and options of the run as a whole. */
  INPUTS,
  MANY_DEFECTS,
  OUTSIDE_EXPORT_WINDOW,
  DOMINANT_JOB,
  /** The pools are accounts or users, and not hardware. */
  POOLED_BY_OWNER,
  SHARED_NODES,
  DOUBTFUL_LIMITS,
  NO_LIMIT,
  FIDELITY_WITHOUT_LIMITS,
  LARGER_THAN_CAPACITY,
  MAY_LEAVE_GAPS,
  LARGER_THAN_CAP,

  /** A policy reserves less far ahead than jobs may run. */
  SHORT_WINDOW,
  /** A change of a plan could not be made quite as it was asked for. */
  INEXACT_CHANGE,
  /** Jobs that had not started when the log ended are replayed with guessed lengths. */
  PENDING_REPLAYED,
  /** The log contradicts a file of the site, or that file cannot be used. */
  SITE_NOT_AS_STATED
}
