package dev.headroom.export.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.data.store.Manifest;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import dev.headroom.export.wording.Caveats;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.SchedulerSentences;
import dev.headroom.ingest.tables.SkipCountRow;
import java.util.StringJoiner;

/** What the result rests on. */
public final class EvidenceSection {
  private EvidenceSection() {}

  static Document of(Results results) {
    Document document = new Document().heading("What this rests on");
    results
        .traces()
        .forEach(
            trace ->
                document.item(Caveats.records(trace) + " " + String.join(" ", Caveats.of(trace))));
    results.notes().forEach(note -> document.item(note.withTrace()));
    Caveats.inferredCapacity(results).ifPresent(document::item);
    return document
        .items(Caveats.simulated(results))
        .items(SchedulerSentences.remarks(results))
        .table(evidence(results))
        .table(
            new Grid<>(results.skipCounts())
                .caption("Skipped records. csv/skipped.csv lists each with its file and line.")
                .text("Trace", SkipCountRow::trace)
                .text("Reason", row -> Words.label(row.reason()))
                .text("The record", row -> row.reason().meaning())
                .text("Kind", row -> row.defect() ? "defect" : "normal")
                .amount("Records", SkipCountRow::records))
        .subheading("What the model does not show")
        .item(
            "Unless nodes are stated, GPUs are interchangeable in it. Borrowing, limits and fair"
                + " share count only in a replay.")
        .item(
            "A boundary is simulated with random arrivals and exponential durations, and the line"
                + " that defines it is a convention. It is a result of the model, not a guarantee.")
        .item(
            "Most pools have too few large jobs to simulate, so more are assumed. That is an"
                + " assumption, not a bound.")
        .item(
            "Replay keeps each job's real arrival and length. With another scheduler, people would"
                + " have submitted differently.")
        .subheading("To repeat it")
        .table(
            new Grid<>(results.manifest().inputs())
                .caption("Inputs.")
                .text("File", Manifest.Input::name)
                .amount("Bytes", Manifest.Input::bytes)
                .column(
                    "SHA-256", false, input -> new Grid.Cell(input.sha256(), null, "digest", "")))
        .table(
            new Grid<>(Results.STAGES)
                .caption("Options and seeds, defaults included.")
                .text("Stage", stage -> stage)
                .column(
                    "Options",
                    false,
                    stage ->
                        new Grid.Cell(
                            spell(results.manifest().options(stage)), null, "options", "")));
  }

  /** A stage's options as the manifest has them, without those that are unset. */
  public static String spell(JsonNode options) {
    StringJoiner pairs = new StringJoiner(" ").setEmptyValue("none");
    addPairs("", options, pairs);
    return pairs.toString();
  }

  private static void addPairs(String name, JsonNode value, StringJoiner pairs) {
    if (value.isObject()) {
      value
          .fieldNames()
          .forEachRemaining(
              field ->
                  addPairs(name.isEmpty() ? field : name + "." + field, value.path(field), pairs));
    } else if (value.isArray() ? !value.isEmpty() : value.isValueNode() && !value.isNull()) {
      pairs.add(name + "=" + (value.isArray() ? value.toString() : value.asText()));
    }
  }

  private static Grid<PoolResult> evidence(Results results) {
    return Findings.table(results.pools(), pool -> pool)
        .caption("What carries each verdict. A pool's ratio may come from a single job.")
        .spelled(
            "Jobs at its ratio",
            pool -> pool.row().jobsAtMaxRatio(),
            pool ->
                Words.count(pool.row().jobsAtMaxRatio()) + " in " + Words.count(pool.row().jobs()))
        .text("Capacity", pool -> pool.isCapacityInferred() ? "estimated from peak use" : "stated")
        .text("Timing", pool -> Words.label(pool.row().timing()))
        .text("Frequency of large jobs", pool -> frequency(results, pool));
  }

  private static String frequency(Results results, PoolResult pool) {
    if (pool.worstVerdict() == Verdict.NOT_PLACED) {
      return "";
    }
    if (results.placing().orElseThrow().frequency() != null) {
      return "stated";
    }
    return pool.placements().stream().anyMatch(PlacementRow::frequencyFloored)
        ? "assumed higher"
        : "as measured";
  }
}
