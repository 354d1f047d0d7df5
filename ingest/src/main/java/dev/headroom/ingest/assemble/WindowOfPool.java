package dev.headroom.ingest.assemble;

import dev.headroom.data.user.Words;
import dev.headroom.ingest.record.ExportWindow;
import dev.headroom.ingest.record.LogFindings;
import dev.headroom.ingest.rules.Window;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The part of one pool's time that lies in its export's window, where much does not. Outside the
 * window only the longest jobs show, so a full pool looks idle there.
 *
 * @param from null where the pool begins inside the window, or the user has stated its start
 * @param to the same for its end
 * @param isSure whether the export has enough jobs to show its window
 */
record WindowOfPool(@Nullable Long from, @Nullable Long to, double shareOutside, boolean isSure) {
  private static final double NOTABLE_SHARE_OUTSIDE = 0.2;
  private static final long FEWEST_JOBS = 100;

  static Optional<WindowOfPool> of(TraceSummary summary, PoolTally pool) {
    LogFindings findings = summary.trace().findings();
    ExportWindow window = findings.exportWindow();
    AssembleOptions stated = summary.assembling();
    Window exported = stated.exported();
    long from =
        stated.from() == Long.MIN_VALUE
            ? inside(
                exported == null
                    ? window.start(findings.period())
                    : OptionalLong.of(exported.fromMs()),
                pool,
                pool.start())
            : pool.start();
    long to =
        stated.to() == Long.MAX_VALUE
            ? inside(
                exported == null ? window.end(findings.period()) : OptionalLong.of(exported.toMs()),
                pool,
                pool.end())
            : pool.end();
    // Where all jobs came before the first one ended, they do not show where the window ends.
    to = from < to ? to : pool.end();
    if (from == to) {
      return Optional.empty();
    }
    double outside = 1 - (double) (to - from) / (double) (pool.end() - pool.start());
    return Optional.of(
            new WindowOfPool(
                from == pool.start() ? null : from,
                to == pool.end() ? null : to,
                outside,
                exported != null || window.jobs() >= FEWEST_JOBS))
        .filter(any -> outside > (exported == null ? NOTABLE_SHARE_OUTSIDE : 0));
  }

  String describe(ZoneId zone) {
    String options = (option(" --from ", from, zone) + option(" --to ", to, zone)).strip();
    return isSure
        ? "Outside the export's window only its longest jobs show, so the load and the concurrency"
            + " are averaged inside it: "
            + options
            + ". Every other figure keeps all jobs."
        : Words.percent(shareOutside)
            + " of the time measured may lie outside the export's window, where only its longest"
            + " jobs show. The pool may look idle when it is full. Measure it with "
            + options
            + ".";
  }

  private static long inside(OptionalLong edge, PoolTally pool, long otherwise) {
    return edge.stream()
        .filter(time -> pool.start() < time && time < pool.end())
        .findFirst()
        .orElse(otherwise);
  }

  private static String option(String name, @Nullable Long time, ZoneId zone) {
    return time == null
        ? ""
        : name
            + Instant.ofEpochMilli(time).atZone(zone).format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
  }
}
