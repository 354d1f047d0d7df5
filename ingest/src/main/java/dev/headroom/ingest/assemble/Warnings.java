package dev.headroom.ingest.assemble;

import dev.headroom.data.table.Millis;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.format.Format;
import dev.headroom.ingest.format.table.Field;
import dev.headroom.ingest.read.Trace;
import dev.headroom.ingest.record.Caveat;
import dev.headroom.ingest.record.LogFindings;
import dev.headroom.ingest.record.LogPeriod;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.tables.NoteCode;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.PartitionRow;
import dev.headroom.ingest.tables.SkipCountRow;
import dev.headroom.ingest.tables.SkipReason;
import dev.headroom.ingest.tables.Timing;
import dev.headroom.ingest.text.Cells;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What about a trace would mislead an operator. */
public final class Warnings {

  /** The share of the records that asked for GPUs that may be defects without a warning. */
  private static final double SHARE_OF_DEFECTS = 0.05;

  /** Records that are no request for GPUs, and would only dilute the share of defects. */
  private static final Set<SkipReason> NO_REQUEST =
      EnumSet.of(
          SkipReason.NO_GPUS,
          SkipReason.STEP,
          SkipReason.DUPLICATE,
          SkipReason.HEADER,
          SkipReason.EVENT);

  private Warnings() {}

  public static List<NoteRow> of(TraceSummary summary, List<PartitionRow> partitions) {
    Trace trace = summary.trace();
    LogFindings findings = trace.findings();
    List<NoteRow> notes = new ArrayList<>();
    Consumer<String> note =
        text -> notes.add(new NoteRow(trace.name(), null, text, NoteCode.READING));
    findings.warnings().forEach(note);
    if (trace.format() == Format.KUEUE && !findings.kueue().site().hasAny()) {
      note.accept(
          "The Workloads came without their queues, so each capacity is estimated, and nothing is"
              + " known of borrowing. Put what 'kubectl get"
              + " clusterqueues,localqueues,cohorts,resourceflavors -A -o json' prints beside"
              + " them.");
    }
    findings.columnSizes().stream()
        .flatMap(sizes -> sizes.doubt().stream())
        .findFirst()
        .ifPresent(note);
    for (Caveat caveat : Caveat.values()) {
      long count = findings.caveats().of(caveat) + summary.tally().caveats().of(caveat);
      boolean expected =
          (caveat == Caveat.NO_WAIT && findings.timing() == Timing.REQUESTED)
              || (caveat == Caveat.NO_TIME_OF_DAY && 2 * count <= findings.records());
      if (count > 0 && !expected) {
        note.accept(caveat.describe(count));
      }
    }
    long cut = findings.exportWindow().startsCutToMidnight(summary.reading().conventions().zone());
    if (cut > 0) {
      note.accept(
          "The export looks as if it was made with -T, which moves the start of a job that was"
              + " already running to the start of the window. That overstates the wait of "
              + Words.count(cut, "job")
              + ". Export without -T.");
    }
    long from = summary.assembling().from();
    if (from > 0
        && from < LogPeriod.FIRST_DATE_MILLIS
        && findings.period().earliest() > LogPeriod.FIRST_DATE_MILLIS) {
      note.accept(
          "--from lies decades before the log, and cuts nothing. A plain number counts seconds;"
              + " write a date as 2025-03-01.");
    }
    manyDefects(summary).ifPresent(notes::add);
    Optional<String> inventedHardware = inventedHardware(summary);
    summary
        .tally()
        .pools()
        .forEach(
            (pool, tally) -> {
              BiConsumer<Optional<String>, NoteCode> ofPool =
                  (text, code) ->
                      text.ifPresent(
                          sentence -> notes.add(new NoteRow(trace.name(), pool, sentence, code)));
              ofPool.accept(
                  WindowOfPool.of(summary, tally)
                      .filter(any -> summary.assembling().exported() == null)
                      .map(window -> window.describe(summary.reading().conventions().zone())),
                  NoteCode.OUTSIDE_EXPORT_WINDOW);
              ofPool.accept(
                  tally
                      .dominance()
                      .filter(any -> summary.averagedWindow(tally).isEmpty())
                      .map(Warnings::describe),
                  NoteCode.DOMINANT_JOB);
              ofPool.accept(inventedHardware, NoteCode.POOLED_BY_OWNER);
            });
    notes.addAll(sharedNodes(summary, partitions));
    return notes;
  }

  private static Optional<NoteRow> manyDefects(TraceSummary summary) {
    long defects =
        summary.skipCounts().stream()
            .filter(SkipCountRow::defect)
            .mapToLong(SkipCountRow::records)
            .sum();
    long requests =
        summary.trace().findings().records()
            - NO_REQUEST.stream()
                .mapToLong(reason -> summary.tally().skipped().getOrDefault(reason, 0L))
                .sum();
    double share = (double) defects / (double) requests;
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
                        + " of the records that asked for GPUs are defects, so the pools look"
                        + " emptier than they were. The first is "
                        + first.describe()
                        + ".",
                    NoteCode.MANY_DEFECTS));
  }

  private static Optional<String> inventedHardware(TraceSummary summary) {
    ReadOptions reading = summary.reading();
    Stream<String> mappedToPool =
        reading.table().columns().entrySet().stream()
            .filter(column -> Field.named(column.getKey()) == Field.POOL)
            .map(column -> Cells.key(column.getValue()));
    return Stream.concat(Stream.ofNullable(reading.poolBy()).map(Words::label), mappedToPool)
        .filter(
            name ->
                name.matches("(account|user|qos|project|group)(name|id)?")
                    && summary.tally().pools().size() > 1)
        .findFirst()
        .map(
            name ->
                "Pooling by "
                    + name
                    + " treats each as if it had GPUs of its own. If they share a cluster, their"
                    + " capacities add up to more than it has, and no job here competes with"
                    + " another pool's. Trust this only where each has a fixed quota, stated with"
                    + " --capacity.");
  }

  private static String describe(PoolTally.Dominance dominance) {
    return "One job, "
        + Words.quote(dominance.job().id())
        + ", ran for "
        + Words.duration(Millis.toSeconds(dominance.job().runMs()))
        + " and makes "
        + Words.percent(dominance.share())
        + " of "
        + dominance.ofWhat()
        + ". The load and the concurrency rest on it: check its times, or cut it with --from and"
        + " --to.";
  }

  /** A preemptible partition takes no GPU that another needs. */
  private static List<NoteRow> sharedNodes(TraceSummary summary, List<PartitionRow> partitions) {
    Map<String, Set<String>> poolsByNode = new HashMap<>();
    for (PartitionRow row : partitions) {
      if (row.trace().equals(summary.trace().name())
          && summary.tally().hasPool(row.pool())
          && !row.preemptible()) {
        row.nodeNames()
            .forEach(
                node -> poolsByNode.computeIfAbsent(node, key -> new HashSet<>()).add(row.pool()));
      }
    }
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
                        + ", whose jobs compete for the same GPUs and are not counted in its load."
                        + " Partitions that share nodes are one pool unless --pool-by or a file of"
                        + " capacities says otherwise.",
                    NoteCode.SHARED_NODES))
        .toList();
  }
}
