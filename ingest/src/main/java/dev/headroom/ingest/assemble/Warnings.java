package dev.headroom.ingest.assemble;

import dev.headroom.data.user.Words;
import dev.headroom.ingest.read.Trace;
import dev.headroom.ingest.record.Caveat;
import dev.headroom.ingest.schema.NoteRow;
import dev.headroom.ingest.schema.SkipCountRow;
import dev.headroom.ingest.schema.Timing;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What about a trace would mislead an operator. */
public final class Warnings {
  /** The share of a pool's walk that may lie before an export's window without a warning. */
  private static final double SHARE_BEFORE_WINDOW = 0.2;

  /** The share of the records that may be defects without a warning. */
  private static final double SHARE_OF_DEFECTS = 0.05;

  private Warnings() {}

  public static List<NoteRow> of(TraceSummary summary) {
    Trace trace = summary.trace();
    Map<Caveat, Long> caveats = new EnumMap<>(Caveat.class);
    caveats.putAll(trace.facts().caveats());
    if (summary.tally().overlaps() > 0) {
      caveats.put(Caveat.OVERLAP, summary.tally().overlaps());
    }
    if (trace.facts().timing() == Timing.REQUESTED) {
      caveats.remove(Caveat.NO_WAIT);
    }
    List<NoteRow> notes = new ArrayList<>();
    caveats.forEach(
        (caveat, count) -> notes.add(new NoteRow(trace.name(), null, caveat.describe(count))));
    manyDefects(summary).ifPresent(notes::add);
    trace.facts().windowStart().ifPresent(start -> notes.addAll(window(summary, start)));
    notes.addAll(sharedNodes(summary));
    return notes;
  }

  private static Optional<NoteRow> manyDefects(TraceSummary summary) {
    long defects =
        summary.skipCounts().stream()
            .filter(SkipCountRow::defect)
            .mapToLong(SkipCountRow::records)
            .sum();
    double share = (double) defects / (double) summary.trace().facts().records();
    return summary
        .tally()
        .firstDefect()
        .filter(first -> share > SHARE_OF_DEFECTS)
        .map(
            first ->
                new NoteRow(
                    summary.trace().name(),
                    null,
                    Words.percent(share)
                        + " of the records are defects, so the pools look emptier than they were."
                        + " The first is "
                        + first.describe()
                        + "."));
  }

  /** An export holds only the jobs that touch its window, so the time before it looks idle. */
  private static List<NoteRow> window(TraceSummary summary, long windowStart) {
    String from =
        Instant.ofEpochMilli(windowStart)
            .atZone(summary.reading().spelling().zone())
            .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    List<NoteRow> notes = new ArrayList<>();
    summary
        .tally()
        .pools()
        .forEach(
            (pool, span) -> {
              double share =
                  (double) (windowStart - span.start()) / (double) (span.end() - span.start());
              if (share > SHARE_BEFORE_WINDOW && windowStart < span.end()) {
                notes.add(
                    new NoteRow(
                        summary.trace().name(),
                        pool,
                        Words.percent(share)
                            + " of the time measured lies before the export's window, where only"
                            + " its longest jobs show. The pool may look idle when it is full."
                            + " Measure it with --from "
                            + from
                            + "."));
              }
            });
    return notes;
  }

  private static List<NoteRow> sharedNodes(TraceSummary summary) {
    Map<String, Set<String>> poolsByNode = new HashMap<>();
    summary
        .trace()
        .facts()
        .nodesByPool()
        .forEach(
            (partition, nodes) -> {
              String pool = summary.assembling().merged(summary.trace(), partition);
              if (summary.tally().hasPool(pool)) {
                nodes.forEach(
                    node -> poolsByNode.computeIfAbsent(node, key -> new HashSet<>()).add(pool));
              }
            });
    Map<String, Set<String>> neighbours = new TreeMap<>();
    for (Set<String> pools : new HashSet<>(poolsByNode.values())) {
      pools.forEach(
          pool ->
              pools.stream()
                  .filter(other -> !other.equals(pool))
                  .forEach(neighbours.computeIfAbsent(pool, key -> new TreeSet<>())::add));
    }
    neighbours.values().removeIf(Set::isEmpty);
    return neighbours.entrySet().stream()
        .map(
            entry ->
                new NoteRow(
                    summary.trace().name(),
                    entry.getKey(),
                    "It shares nodes with "
                        + Words.some(entry.getValue(), 5)
                        + ", whose jobs compete for the same GPUs and are not counted here. Merge"
                        + " them with a --capacity file, or use --pool-by gpu-type."))
        .toList();
  }
}
