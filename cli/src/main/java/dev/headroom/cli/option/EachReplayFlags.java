package dev.headroom.cli.option;

import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.Holds;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What holds for each replay, at whatever capacity. */
@Heading("The replay")
final class EachReplayFlags {
  @Option(
      names = "--estimates",
      paramLabel = "exact|limit",
      description =
          "What a policy knows of a job's length: all, or its time limit. Default: limit, where the"
              + " log has limits that can be right.")
  @Nullable Estimates estimates;

  @Option(names = "--schedule-csv", description = "Writes the schedule as CSV too.")
  boolean scheduleCsv;

  @Option(
      names = "--holds",
      paramLabel = "drop|keep",
      defaultValue = "keep",
      description =
          "drop leaves out limits, downtime and dependencies, for a plain replay. Default: keep.")
  Holds holds = Holds.KEEP;

  @Mixin CapFlags limits = new CapFlags();
}
