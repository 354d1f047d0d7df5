package dev.headroom.export.html;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.analysis.MeasureStage;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.WaitsStage;
import dev.headroom.bridge.place.PlaceStage;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.replay.ReplayStage;
import dev.headroom.data.store.Manifest;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.Caveats;
import dev.headroom.export.wording.HardwareSentences;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.SchedulerSentences;
import dev.headroom.ingest.spark.IngestStage;
import dev.headroom.ingest.tables.SkipCountRow;
import dev.headroom.ingest.tables.TraceRow;
import java.util.ArrayList;
import java.util.List;

/** What the result rests on. */
record EvidenceSection(
    List<String> reading, Grid skipped, Grid evidence, Grid inputs, Grid options) {
  static EvidenceSection of(Results results) {
    List<String> reading = new ArrayList<>();
    for (TraceRow trace : results.traces()) {
      reading.add(Caveats.records(trace) + " " + String.join(" ", Caveats.of(trace)));
    }
    results.notes().forEach(note -> reading.add(note.withTrace()));
    Caveats.inferredCapacity(results).ifPresent(reading::add);
    reading.addAll(SchedulerSentences.origins(results));
    reading.addAll(HardwareSentences.of(results));
    reading.addAll(SchedulerSentences.remarks(results));
    return new EvidenceSection(
        reading.stream().map(Words::printable).toList(),
        skipped(results),
        evidence(results),
        inputs(results),
        options(results));
  }

  private static Grid skipped(Results results) {
    Grid grid =
        Grid.of(
            "Skipped records. csv/skipped.csv lists each with its file and line.",
            "Trace",
            "Reason",
            "The record",
            "Kind",
            ">Records");
    for (SkipCountRow row : results.skipCounts()) {
      grid.add(
          Grid.text(row.trace()),
          Grid.text(Words.label(row.reason())),
          Grid.text(row.reason().meaning()),
          Grid.text(row.defect() ? "defect" : "normal"),
          Grid.count(row.records()));
    }
    return grid;
  }

  private static Grid evidence(Results results) {
    Grid grid =
        Grid.of(
            "What carries each verdict. A pool's ratio may come from a single job.",
            "Pool",
            ">Jobs at its ratio",
            "Capacity",
            "Timing",
            "Frequency of large jobs");
    for (PoolResult pool : results.pools()) {
      PoolRow row = pool.row();
      grid.add(
          Grid.text(pool.name()),
          Grid.number(
              (double) row.jobsAtMaxRatio(),
              Words.count(row.jobsAtMaxRatio()) + " in " + Words.count(row.jobs())),
          Grid.text(pool.isCapacityInferred() ? "inferred from the peak" : "stated"),
          Grid.text(Words.label(row.timing())),
          Grid.text(frequency(results, pool)));
    }
    return grid;
  }

  private static String frequency(Results results, PoolResult pool) {
    if (pool.worstVerdict() == Verdict.NOT_PLACED) {
      return "";
    }
    if (results.placing().orElseThrow().frequency() != null) {
      return "stated";
    }
    return pool.placements().stream().anyMatch(PlacementRow::frequencyFloored)
        ? "raised to the floor"
        : "as measured";
  }

  private static Grid inputs(Results results) {
    Grid grid = Grid.of("Inputs.", "File", ">Bytes", "SHA-256");
    for (Manifest.Input input : results.manifest().inputs()) {
      grid.add(
          Grid.text(input.name()),
          Grid.count(input.bytes()),
          new Grid.Cell(input.sha256(), "", "digest", ""));
    }
    return grid;
  }

  private static Grid options(Results results) {
    Grid grid = Grid.of("Options and seeds, defaults included.", "Stage", "Options");
    for (String stage :
        List.of(
            IngestStage.NAME,
            MeasureStage.NAME,
            WaitsStage.NAME,
            PlaceStage.NAME,
            ReplayStage.NAME)) {
      grid.add(
          Grid.text(stage),
          new Grid.Cell(spell(results.manifest().options(stage)), "", "options", ""));
    }
    return grid;
  }

  /** A stage's options as the manifest has them, without those that are unset. */
  static String spell(JsonNode options) {
    List<String> pairs = new ArrayList<>();
    options
        .fieldNames()
        .forEachRemaining(
            name -> {
              JsonNode value = options.path(name);
              if (!value.isNull() && !(value.isContainerNode() && value.isEmpty())) {
                pairs.add(
                    name + "=" + (value.isContainerNode() ? value.toString() : value.asText()));
              }
            });
    return pairs.isEmpty() ? "none" : Words.printable(String.join(" ", pairs));
  }
}
