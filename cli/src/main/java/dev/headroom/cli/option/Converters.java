package dev.headroom.cli.option;

import dev.headroom.bridge.advise.Goal;
import dev.headroom.bridge.explain.Metric;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.data.catalog.PublicTrace;
import dev.headroom.data.user.TypedDuration;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.export.format.OutputFormat;
import dev.headroom.ingest.record.PoolBy;
import dev.headroom.ingest.site.SitePart;
import dev.headroom.ingest.tables.Attempts;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.text.DateOrder;
import dev.headroom.ingest.text.DecimalMark;
import dev.headroom.ingest.text.NumberUnit;
import dev.headroom.simulation.nodes.PlacementRule;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options, and checks their ranges. */
public final class Converters {

  private Converters() {}

  public static CommandLine register(CommandLine commandLine) {
    // An argument that starts with @ is a file name like any other.
    commandLine.setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);
    Stream.of(
            Attempts.class,
            PoolBy.class,
            Resource.class,
            DateOrder.class,
            DecimalMark.class,
            NumberUnit.class,
            Estimates.class,
            Holds.class,
            GateFlags.Level.class,
            GateFlags.Change.class,
            OutputFormat.class,
            PublicTrace.class,
            Metric.class,
            PlacementRule.class,
            JobGroup.class,
            Goal.class,
            SitePart.class)
        .forEach(type -> byLabel(commandLine, type));

    commandLine.registerConverter(ZoneId.class, Converters::zone);
    commandLine.registerConverter(Charset.class, Converters::charset);
    return commandLine.registerConverter(Duration.class, Converters::span);
  }

  /** Passes on a value that keeps a rule, which NaN never does. */
  public static <T extends Number> T require(
      String option, T value, boolean keepsRule, String rule) {
    if (!keepsRule) {
      throw UserError.invalid(option, value, rule);
    }
    return value;
  }

  /** Runs code that checks the user's values as arguments, and makes its refusal theirs. */
  public static <T> T checked(Supplier<T> construction) {
    try {
      return construction.get();
    } catch (IllegalArgumentException e) {
      throw new UserError(String.valueOf(e.getMessage()), e);
    }
  }

  private static <E extends Enum<?>> void byLabel(CommandLine commandLine, Class<E> type) {
    List<E> constants = List.of(type.getEnumConstants());
    commandLine.registerConverter(
        type,
        text ->
            Words.constant(type, text)
                .orElseThrow(
                    () ->
                        new TypeConversionException(
                            Words.quote(text)
                                + " is not one of "
                                + constants.stream()
                                    .map(Words::label)
                                    .collect(Collectors.joining(", ")))));
  }

  private static ZoneId zone(String text) {
    try {
      return ZoneId.of(text);
    } catch (DateTimeException e) {
      throw new TypeConversionException(
          Words.quote(text) + " is not a time zone such as Europe/Oslo, UTC or +02:00");
    }
  }

  private static Charset charset(String text) {
    try {
      return Charset.forName(text.strip());
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(
          Words.quote(text) + " is not an encoding such as UTF-8, windows-1250, GBK or Shift_JIS");
    }
  }

  private static Duration span(String text) {
    return TypedDuration.parse(text)
        .orElseThrow(
            () ->
                new TypeConversionException(
                    Words.quote(text)
                        + " is not a length of time such as 30s, 5m or 1.5h, up to a year"));
  }
}
