package dev.headroom.ingest.site;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.rules.Window;
import dev.headroom.ingest.slurm.SlurmConf;
import dev.headroom.ingest.text.AmbiguousValue;
import dev.headroom.ingest.text.BadValue;
import dev.headroom.ingest.text.Times;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Reads what headroom-collect writes down about a folder: its window and zone, and what it could
 * not get.
 */
final class CollectionFile {
  private CollectionFile() {}

  /** Takes the zone that the user gave. */
  static Window read(String file, ZoneId given, Consumer<String> warn) throws IOException {
    SlurmConf conf = SlurmConf.read(file);
    conf.entities("Note")
        .forEach(line -> warn.accept("headroom-collect noted: " + line.get("Note")));
    ZoneId zone = value(conf, file, "Zone", "a zone such as UTC", ZoneId::of);
    Times times = Times.strict(Window.zone(given, new Window(0, 0, zone)), null);
    String date = "a time such as 2025-03-01T00:00:00";
    long to = value(conf, file, "To", date, times::millis);
    long from =
        conf.setting("From").isPresent()
            ? value(conf, file, "From", date, times::millis)
            : to - value(conf, file, "Days", "a whole number", CollectionFile::days);
    if (from >= to) {
      throw conf.setting("To").orElseThrow().invalid("To", "after the start of the window");
    }
    return new Window(from, to, zone);
  }

  private static long days(String number) {
    return Duration.ofDays(Short.parseShort(number)).toMillis();
  }

  private static <T> T value(
      SlurmConf conf, String file, String key, String rule, Function<String, T> reading) {
    SlurmConf.Line line =
        conf.setting(key)
            .orElseThrow(
                () -> UserError.at(file, 1, "it lacks " + key + ". Collect the folder again."));
    try {
      return reading.apply(line.get(key));
    } catch (BadValue | AmbiguousValue | DateTimeException | NumberFormatException e) {
      throw line.invalid(key, rule);
    }
  }
}
