package dev.headroom.ingest.assemble;

import dev.headroom.data.user.Words;
import dev.headroom.ingest.format.Format;
import dev.headroom.ingest.read.Traces;
import dev.headroom.ingest.record.TableOptions;
import dev.headroom.ingest.tables.PoolKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What about the inputs and options of a run as a whole would mislead an operator. */
public final class RunWarnings {
  private RunWarnings() {}

  /** Takes the merges that a file of capacities asks for. */
  public static List<String> of(
      Traces traces, List<TraceSummary> summaries, Map<String, String> merges) {
    List<String> warnings = new ArrayList<>();
    traces.passedOver().forEach(reason -> warnings.add("Passed over " + reason));
    for (TraceSummary summary : summaries) {
      if (!summary.hasPools()) {
        warnings.add(
            "Passed over the cluster "
                + Words.quote(summary.trace().name())
                + ", in which no job ran on "
                + summary.trace().format().rules().resource(summary.reading().resource()).plural()
                + " ("
                + summary.skippedInWords()
                + ").");
      }
    }
    summaries.forEach(summary -> warnings.addAll(poolsSpelledAlike(summary)));
    sharedPools(summaries).ifPresent(warnings::add);
    for (String name : new TreeSet<>(merges.keySet())) {
      if (summaries.stream().noneMatch(summary -> hasOrHadPool(summary, name))) {
        warnings.add(
            "The capacity file merges " + Words.quote(name) + ", which has no job in the log.");
      }
    }
    TableOptions table = summaries.get(0).reading().table();
    if ((table.rowPerJob() || !table.units().isEmpty()) && !traces.hasFormat(Format.TABLE)) {
      warnings.add(
          "--unit and --row-per-job are for tables of jobs, and no input was read as one.");
    }
    return warnings;
  }

  private static List<String> poolsSpelledAlike(TraceSummary summary) {
    return summary.tally().pools().keySet().stream()
        .collect(
            Collectors.groupingBy(
                PoolKey::plainSpelling,
                TreeMap::new,
                Collectors.mapping(Words::quote, Collectors.toList())))
        .values()
        .stream()
        .filter(names -> names.size() > 1)
        .map(
            names ->
                "The pools "
                    + Words.some(names, 5)
                    + " differ only in spelling, and are measured apart. If they are one, merge"
                    + " them in a file of capacities.")
        .toList();
  }

  private static Optional<String> sharedPools(List<TraceSummary> summaries) {
    Map<String, List<String>> tracesByPool = new TreeMap<>();
    summaries.forEach(
        summary ->
            summary
                .tally()
                .pools()
                .keySet()
                .forEach(
                    pool ->
                        tracesByPool
                            .computeIfAbsent(pool, any -> new ArrayList<>())
                            .add(summary.trace().name())));
    return tracesByPool.entrySet().stream()
        .filter(pool -> pool.getValue().size() > 1)
        .findFirst()
        .map(
            pool ->
                "The traces "
                    + Words.some(pool.getValue(), 5)
                    + " each have a pool "
                    + Words.quote(pool.getKey())
                    + ", and are measured apart. If they are exports of one cluster, each shows"
                    + " only a part of its load: give --one-trace.");
  }

  private static boolean hasOrHadPool(TraceSummary summary, String name) {
    return Stream.concat(
            summary.tally().mergedPools().stream(), summary.tally().pools().keySet().stream())
        .anyMatch(pool -> new PoolKey(summary.trace().name(), pool).isNamed(name));
  }
}
