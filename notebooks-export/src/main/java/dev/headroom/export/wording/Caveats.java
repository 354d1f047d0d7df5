package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.CorrelationRow;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.data.table.CsvWriter;
import dev.headroom.data.table.Millis;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.record.LogPeriod;
import dev.headroom.ingest.tables.Attempts;
import dev.headroom.ingest.tables.NeverStartedRow;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.tables.SpanRow;
import dev.headroom.ingest.tables.Timing;
import dev.headroom.ingest.tables.TraceRow;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the figures rest on, and what might mislead. */
public final class Caveats {
  public static final String SYNTHETIC =
      "This is the built-in sample: synthetic logs, not a real cluster.";

  private Caveats() {}

  /** One line on what was read of a trace. */
  public static String records(TraceRow trace) {
    return trace.trace()
        + " ("
        + (trace.synthetic() ? "synthetic, " : "")
        + trace.format()
        + " format): "
        + Words.count(trace.recordsRead(), "record")
        + " read, "
        + Words.count(trace.recordsUsed())
        + " used, "
        + Words.count(trace.recordsSkipped())
        + " skipped.";
  }

  /** What a trace holds, as in "campus: 20,839 jobs in 3 pools, 1 Jan 2025 to 31 Mar 2025". */
  public static String contents(Results results, TraceRow trace) {
    List<PoolResult> pools =
        results.pools().stream().filter(pool -> pool.trace().equals(trace)).toList();
    List<SpanRow> spans =
        results.spans().stream().filter(span -> span.trace().equals(trace.trace())).toList();
    long from = trace.shownMs(spans.stream().mapToLong(SpanRow::firstStartMs).min().orElse(0));
    long to = trace.shownMs(spans.stream().mapToLong(SpanRow::lastEndMs).max().orElse(0));
    DateTimeFormatter day =
        DateTimeFormatter.ofPattern("d MMM yyyy", Locale.ENGLISH).withZone(ZoneOffset.UTC);
    String period =
        from < LogPeriod.FIRST_DATE_MILLIS
            ? "over " + Words.duration(Millis.toSeconds(to - from))
            : Stream.of(from, to)
                .map(Instant::ofEpochMilli)
                .map(day::format)
                .distinct()
                .collect(Collectors.joining(" to "));
    return trace.trace()
        + ": "
        + Words.count(pools.stream().mapToLong(pool -> pool.row().jobs()).sum(), "job")
        + " in "
        + Words.count(pools.size(), "pool")
        + ", "
        + period
        + ".";
  }

  /** A sentence on a trace's skipped records of one sort, by reason; none if there are none. */
  public static List<String> skips(Results results, TraceRow trace, boolean defects) {
    return results.skipCounts().stream()
        .filter(count -> count.trace().equals(trace.trace()) && count.defect() == defects)
        .map(count -> Words.count(count.records()) + " " + Words.label(count.reason()))
        .reduce((first, second) -> first + ", " + second)
        .map(
            counts ->
                (defects
                        ? "Skipped as defects, of " + Words.count(trace.recordsRead(), "record")
                        : "Skipped, as is normal")
                    + ": "
                    + counts
                    + ".")
        .stream()
        .toList();
  }

  /** Which schedulers and which hardware were simulated, where those are not the plain ones. */
  public static List<String> simulated(Results results) {
    return Stream.concat(
            SchedulerSentences.origins(results).stream(), HardwareSentences.of(results).stream())
        .toList();
  }

  /** How a trace was counted, where that is not the obvious way. */
  public static List<String> of(TraceRow trace) {
    List<String> caveats = new ArrayList<>();
    if (trace.resource() == Resource.CPU) {
      caveats.add("The resource is processors, wherever it says GPUs.");
    }
    if (trace.timing() == Timing.REQUESTED) {
      caveats.add(
          "The log has no start times, so each job counts as running from its submission (timing ="
              + " requested).");
    }
    if (trace.unreadColumns() != null) {
      caveats.add("Columns that were not read: " + trace.unreadColumns() + ".");
    }
    if (trace.attempts() == Attempts.FIRST) {
      double all = trace.gpuHours() + trace.leftOutGpuHours();
      caveats.add(
          "Retries are left out: "
              + Words.percent(all == 0 ? 0 : trace.leftOutGpuHours() / all)
              + " of the GPU time. --attempts all counts them.");
    }
    return caveats;
  }

  /** Warnings that belong beside a pool's verdict. */
  public static List<String> of(PoolResult pool) {
    return of(pool, note -> true);
  }

  /** The same with only some of its stored notes. */
  public static List<String> of(PoolResult pool, Predicate<NoteRow> wanted) {
    List<String> warnings =
        pool.notes().stream()
            .filter(wanted)
            .map(NoteRow::note)
            .collect(Collectors.toCollection(ArrayList::new));
    PoolRow row = pool.row();
    warnings.addAll(neverStarted(pool));
    SchedulerSentences.caveats(pool).stream()
        .distinct()
        .filter(caveat -> !warnings.contains(caveat))
        .forEach(warnings::add);
    if (row.meanBorrowedGpus() != null && row.peakGpus() > row.capacityGpus()) {
      warnings.add(
          "It borrows from its cohort. Its load and its boundary are those of its own quota, which"
              + " is all that it can count on.");
    } else if (row.peakGpus() > row.capacityGpus()) {
      warnings.add(
          "Its peak of "
              + pool.amount(row.peakGpus())
              + " is above its stated capacity of "
              + Words.amount(row.capacityGpus())
              + ".");
    }
    return warnings;
  }

  /** For each trace that has enough pools, how ratio goes with concurrency. */
  public static List<String> correlations(Results results) {
    List<String> sentences = new ArrayList<>();
    for (CorrelationRow row : results.correlations()) {
      if (row.minJobs() == 1 && row.spearman() != null && row.pValue() != null) {
        sentences.add(
            "Across the "
                + row.pools()
                + " pools of "
                + row.trace()
                + ", Spearman's correlation of ratio and concurrency is "
                + Words.fixed(row.spearman(), 2)
                + " (p = "
                + Words.significant(row.pValue(), 2)
                + ").");
      }
    }
    return sentences;
  }

  /** Empty if every capacity is stated. */
  public static Optional<String> inferredCapacity(Results results) {
    return Optional.of(
            "An estimated capacity is the pool's peak use: too low in a short or"
                + " quiet log, too high where the log has no start times or pools borrow from each"
                + " other. State it with --capacity POOL=N.")
        .filter(text -> results.pools().stream().anyMatch(PoolResult::isCapacityInferred));
  }

  /**
   * Jobs that queued and never ran are judged by their wait or, where the log does not give it, by
   * their size.
   */
  private static List<String> neverStarted(PoolResult pool) {
    List<String> warnings = new ArrayList<>();
    NeverStartedRow longest = pool.waits().neverStarted().orElse(null);
    if (longest != null
        && longest.jobId() != null
        && longest.waitS() > pool.options().maxWaitSeconds()) {
      warnings.add(
          "A job "
              + (longest.gpus() == null ? "" : "of " + pool.amount(longest.gpus()) + " ")
              + "queued and never ran, though it waited "
              + Words.duration(longest.waitS())
              + " (job "
              + Words.quote(longest.jobId())
              + ")."
              + sizeAdvice(pool, longest.gpus()));
    }
    long unknown = longest == null ? 0 : longest.unknownWaitJobs();
    String advice = sizeAdvice(pool, pool.row().maxNeverStartedGpus());
    if (warnings.isEmpty() && unknown > 0 && !advice.isEmpty()) {
      warnings.add(
          "A job of "
              + pool.amount(requireNonNull(pool.row().maxNeverStartedGpus()))
              + " queued and never ran, and for "
              + Words.count(unknown, "such job")
              + " the length of the wait is not known."
              + advice);
    }
    return warnings;
  }

  /** Empty unless the size is larger than any that ran, which is all that the verdict is about. */
  private static String sizeAdvice(PoolResult pool, @Nullable Double gpus) {
    return gpus == null || gpus <= pool.row().maxJobGpus()
        ? ""
        : " None that ran is larger than "
            + Words.amount(pool.row().maxJobGpus())
            + ". Assess it with --job-size "
            + Words.shellWord(pool.name() + "=" + CsvWriter.plain(gpus).replaceFirst("\\.0$", ""))
            + ".";
  }
}
