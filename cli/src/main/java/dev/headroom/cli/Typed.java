package dev.headroom.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Options as they stand on a command line, which is how the manifest records them. */
final class Typed {
  private Typed() {}

  /** The options of some flags: as typed, or else as inherited, or else their defaults. */
  static SortedMap<String, List<String>> values(
      CommandSpec command, Map<String, List<String>> inherited, Object... flags) {
    SortedMap<String, List<String>> values = new TreeMap<>();
    for (Object group : flags) {
      for (OptionSpec declared : CommandSpec.forAnnotatedObject(group).options()) {
        String name = declared.longestName();
        OptionSpec typed = command.commandLine().getParseResult().matchedOption(name);
        if (typed != null) {
          values.put(
              name,
              typed.arity().max() == 0
                  ? List.of("true")
                  : List.copyOf(typed.originalStringValues()));
        } else if (inherited.containsKey(name)) {
          values.put(name, inherited.get(name));
        } else if (declared.defaultValue() != null) {
          values.put(name, List.of(declared.defaultValue()));
        }
      }
    }
    return values;
  }

  /** Whether the command line has any option of these flags. */
  static boolean hasAny(CommandSpec command, Object... flags) {
    return Arrays.stream(flags)
        .flatMap(group -> CommandSpec.forAnnotatedObject(group).options().stream())
        .anyMatch(
            option ->
                command.commandLine().getParseResult().hasMatchedOption(option.longestName()));
  }

  /** Sets flags from recorded values. */
  static <T> T parse(T flags, Map<String, List<String>> values) {
    Converters.register(new CommandLine(flags)).parseArgs(arguments(values).toArray(String[]::new));
    return flags;
  }

  static List<String> arguments(Map<String, List<String>> values) {
    return values.entrySet().stream()
        .flatMap(option -> option.getValue().stream().map(value -> option.getKey() + "=" + value))
        .toList();
  }
}
