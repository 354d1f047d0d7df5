package dev.headroom.ingest.rules;

import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The period that a log was exported for, and the zone in which its times are written. */
public record Window(long fromMs, long toMs, ZoneId zone) implements Serializable {
  /** The zone to read times in: the user's if that is not the default, and else the export's. */
  public static ZoneId zone(ZoneId given, @Nullable Window window) {
    return window == null || !given.normalized().equals(ZoneOffset.UTC) ? given : window.zone;
  }
}
