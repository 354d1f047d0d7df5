package dev.headroom.cli.option;

import java.time.Duration;
import picocli.CommandLine.Option;

/** What a preemption costs the jobs of a real log. */
@Heading("Schedulers")
final class RestartFlags {
  @Option(
      names = "--restart-cost",
      paramLabel = "TIME",
      defaultValue = "0s",
      description = "What a preemption adds to a job, as in 30s or 5m. Default: 0s.")
  Duration cost = Duration.ZERO;
}
