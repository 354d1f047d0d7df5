package dev.headroom.cli.option;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Tells the options that stand on the command line from those that only have a default. */
public record GivenOptions(CommandSpec command) {

  /** Whether any option of these groups of flags was given. */
  public boolean anyOf(Object... flags) {
    return names(flags).anyMatch(this::has);
  }

  /**
   * The given options that say how the cluster schedules, as they would be typed again. A folder
   * does not remember these for the next command.
   */
  public List<String> aboutTheCluster() {
    return names(new RestartFlags(), new HardwareFlags(), new CapFlags())
        .filter(this::has)
        .map(command::findOption)
        .flatMap(
            option ->
                option.arity().max() == 0
                    ? Stream.of(option.longestName())
                    : option.originalStringValues().stream()
                        .map(value -> option.longestName() + "=" + value))
        .toList();
  }

  public boolean has(String name) {
    return command.commandLine().getParseResult().hasMatchedOption(name);
  }

  private static Stream<String> names(Object... flags) {
    return Arrays.stream(flags)
        .flatMap(group -> CommandSpec.forAnnotatedObject(group).options().stream())
        .map(OptionSpec::longestName);
  }
}
