package dev.headroom.cli.option;

import picocli.CommandLine.Option;

/** Which pools are worth a question. */
@Heading("Waits and verdicts")
public final class MinJobsFlags {
  @Option(
      names = "--min-jobs",
      paramLabel = "N",
      defaultValue = "100",
      description =
          "Leaves out pools with fewer jobs. Default: 100 to place and replay; waits cover every"
              + " pool.")
  long minJobs;

  public long value() {
    return Converters.require("--min-jobs", minJobs, minJobs >= 0, "0 or more");
  }
}
