package dev.headroom.ingest.record;

import dev.headroom.data.user.Words;

/** Something about a trace that its reader should know, counted record by record. */
public enum Caveat {
  NOT_UTF8(
      "Some text is not UTF-8 and was read as Windows-1252. If names look wrong, give its encoding"
          + " with --encoding."),
  RUNAWAY(
      "Still running far past the time limit, which is how a runaway record looks: %s. Each counts"
          + " up to its limit."),
  CLOCK_CHANGE(
      "Start and end an hour off the elapsed time: %s. The elapsed time was used. Give the zone of"
          + " the export with --timezone."),
  CONTRADICTORY_TIMES(
      "With a start and an end that contradict the elapsed time, and so left out: %s."),
  NO_WAIT("With no wait recorded, and so taken to start when submitted: %s."),
  OVERLAP(
      "Overlapping a later run with the same job id, and so ended where that run starts: %s. If"
          + " these are separate jobs, give each its own id or, for a table, use --row-per-job."),
  REPEATED_ROW(
      "The same as an earlier row in id, times and GPUs, and so counted once: %s. If they are"
          + " separate jobs, such as the tasks of an array, use --row-per-job."),
  REUSED_ID(
      "With the id of an earlier row and another submit time, and counted as a later run of that"
          + " job: %s. If they are separate jobs, use --row-per-job."),
  NO_TIME_OF_DAY(
      "With a start that has no time of day, and so taken to be midnight: %s. If the times were cut"
          + " off, save the file again with them."),
  RANGE_CUT_SHORT(
      "With a list of waiting array tasks that sacct cut short: %s. Only the tasks that it shows"
          + " count. Export again with SLURM_BITSTR_LEN=0 in the environment."),
  GPU_SHARES(
      "Holding shards or MPS shares of GPUs, and not counted: %s. The log does not say how many"
          + " make up a GPU, so the pools were busier than they are shown.");

  private final String template;

  Caveat(String template) {
    this.template = template;
  }

  public String describe(long records) {
    return template.replace("%s", Words.count(records, "record"));
  }
}
