package dev.headroom.ingest.assemble;

import dev.headroom.ingest.read.Trace;
import dev.headroom.ingest.read.Traces;
import dev.headroom.ingest.record.LogRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Assembles a share of a run's records, which must hold all records of each of its job ids. */
public final class Assembler {
  private static final Comparator<LogRecord> IN_LOG_ORDER =
      (left, right) -> {
        int order = Long.compare(left.origin, right.origin);
        order = order != 0 ? order : Long.compare(left.line, right.line);
        return order != 0 ? order : Integer.compare(left.sequence, right.sequence);
      };

  private Assembler() {}

  /**
   * Writes the rows of these records, which may come in any order. Gives a tally for each trace.
   */
  public static Map<String, TraceTally> assemble(
      List<LogRecord> records, Traces traces, AssembleOptions options, Output out) {
    records.sort(IN_LOG_ORDER);
    Map<String, Map<String, List<LogRecord>>> byTraceAndId = new HashMap<>();
    for (LogRecord record : records) {
      byTraceAndId
          .computeIfAbsent(traces.of(record).name(), name -> new LinkedHashMap<>())
          .computeIfAbsent(record.jobId, id -> new ArrayList<>(1))
          .add(record);
    }
    Map<String, TraceTally> tallies = new HashMap<>();
    for (Trace trace : traces.all()) {
      JobAssembler assembler = new JobAssembler(traces, trace, options, out);
      for (List<LogRecord> sameId : byTraceAndId.getOrDefault(trace.name(), Map.of()).values()) {
        trace.format().rules().jobs(sameId, trace.facts()).forEach(assembler::assemble);
      }
      tallies.put(trace.name(), assembler.tally());
    }
    return tallies;
  }
}
