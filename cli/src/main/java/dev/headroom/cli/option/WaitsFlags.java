package dev.headroom.cli.option;

import dev.headroom.analysis.waits.WaitsOptions;
import java.time.Duration;
import picocli.CommandLine.Option;

/** How recorded waits are judged. */
@Heading("Waits and verdicts")
public final class WaitsFlags {
  @Option(
      names = "--max-wait",
      paramLabel = "TIME",
      defaultValue = "72h",
      description = "A job that waited longer is starved, whether or not it started. Default: 72h.")
  Duration maxWait = Duration.ofMillis(WaitsOptions.USUAL_MAX_WAIT_MILLIS);

  public WaitsOptions options() {
    return options(0);
  }

  /** Leaves out the pools with fewer jobs. */
  public WaitsOptions options(long minJobs) {
    return new WaitsOptions(minJobs, maxWait.toMillis());
  }
}
