package dev.headroom.pipeline;

import dev.headroom.analysis.MeasureStage;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.WaitsOptions;
import dev.headroom.analysis.waits.WaitsStage;
import dev.headroom.bridge.place.PlaceOptions;
import dev.headroom.bridge.place.PlaceStage;
import dev.headroom.bridge.replay.ReplayOptions;
import dev.headroom.bridge.replay.ReplayStage;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.table.Table;
import dev.headroom.data.user.Words;
import dev.headroom.export.ExportOptions;
import dev.headroom.export.ExportStage;
import dev.headroom.export.wording.PlacementSentences;
import dev.headroom.export.wording.Results;
import dev.headroom.ingest.capacity.CapacityOptions;
import dev.headroom.ingest.capacity.StatedCapacities;
import dev.headroom.ingest.nodes.StatedNodes;
import dev.headroom.ingest.spark.IngestStage;
import dev.headroom.ingest.tables.NoteRow;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Runs the stages that work on logs.
 *
 * <p>With no input, it continues the run that the folder holds. The options that describe the log,
 * those of ingest and measure, then carry over; the questions of later stages never do.
 */
public final class Pipeline {
  private final Stages stages;
  private final Cluster cluster;
  private final OutputFolder folder;
  private final LogRequest request;
  private final boolean continues;
  private final CapacityOptions capacityOptions;
  private final StatedNodes nodes;
  private final Ingestion ingestion;
  private final Waiting waiting;

  public Pipeline(Stages stages, LogRequest request) throws IOException {
    this.stages = stages;
    this.request = request;
    cluster = stages.environment().cluster();
    folder = stages.folder();
    continues =
        request.inputs().isEmpty() && folder.manifest().stages().containsKey(IngestStage.NAME);
    capacityOptions =
        storedUnlessStated(MeasureStage.NAME, request.capacities(), CapacityOptions.class);
    StatedCapacities capacities = StatedCapacities.of(capacityOptions);
    ReadingOptions reading =
        storedUnlessStated(IngestStage.NAME, request.reading(), ReadingOptions.class);
    nodes = StatedNodes.of(capacityOptions.nodes(), reading.resource(), capacities.merges());
    ingestion = new Ingestion(stages, request.inputs(), reading, capacities, nodes, continues);
    waiting = new Waiting(stages, ingestion);
  }

  public Stages stages() {
    return stages;
  }

  public boolean hasNodes() {
    return !nodes.isEmpty();
  }

  Ingestion ingestion() {
    return ingestion;
  }

  public void ingest(PoolNames... asked) throws IOException {
    ingestion.run(List.of(asked));
    warnOfTraces(NoteRow.TABLE);
  }

  /** Ingests too. */
  public void measure(PoolNames... asked) throws IOException {
    ingest(asked);
    Map<String, Long> stated = ingestion.statedCapacities();
    stages.run(
        stages.after(
            MeasureStage.NAME,
            List.of(IngestStage.NAME),
            OptionsJson.of(capacityOptions),
            List.of(stated, nodes.listed())),
        "Measuring the pools",
        stages.onCluster(
            work -> {
              MeasureStage.run(cluster, folder, stated, work);
              MeasureStage.addNodes(nodes, work);
            }));
    for (PoolRow pool :
        nodes.listed().isEmpty() ? List.<PoolRow>of() : folder.read(PoolRow.TABLE)) {
      if (pool.maxJobGpus() > pool.capacityGpus()) {
        stages
            .environment()
            .progress()
            .warn(
                "The pool "
                    + Words.quote(pool.pool())
                    + " ran a job of "
                    + Words.amount(pool.maxJobGpus())
                    + ", which is more than the "
                    + Words.amount(pool.capacityGpus())
                    + " that its nodes have. Check that --nodes lists them all.");
      }
    }
  }

  /** Needs the pools to be measured. */
  public void waits(WaitsOptions options) throws IOException {
    waiting.run(options);
  }

  /**
   * Needs the pools to be measured. It finds their waits too, so that no verdict stands without
   * what the log shows.
   */
  public void place(PlaceOptions options) throws IOException {
    waiting.coverEveryPool();
    stages.run(
        stages.after(PlaceStage.NAME, List.of(MeasureStage.NAME), OptionsJson.of(options), ""),
        "Placing each pool against its boundary",
        work ->
            PlaceStage.run(
                cluster,
                folder,
                options,
                PlacementSentences::of,
                stages.environment().progress(),
                work));
  }

  /** Needs the pools to be measured. It finds their waits too, which stand beside the replay. */
  public void replay(ReplayOptions options) throws IOException {
    waiting.coverEveryPool();
    stages.run(
        stages.after(ReplayStage.NAME, List.of(MeasureStage.NAME), OptionsJson.of(options), ""),
        "Replaying the arrivals",
        stages.onCluster(work -> ReplayStage.run(cluster, folder, options, work)));
    warnOfTraces(ReplayStage.NOTES);
  }

  /**
   * Runs only the stages that are missing or damaged, or whose options are stated. A stored one
   * stands whatever build made it, and is repaired with the options that it had.
   */
  public void complete(
      PoolNames asked,
      Requested<WaitsOptions> waits,
      Requested<PlaceOptions> placing,
      Requested<ReplayOptions> replaying)
      throws IOException {
    boolean sameLogs = continues && !request.reading().stated() && !request.capacities().stated();
    PlaceOptions placeOptions =
        sameLogs
            ? storedUnlessStated(PlaceStage.NAME, placing, PlaceOptions.class)
            : placing.options();
    ReplayOptions replayOptions =
        sameLogs
            ? storedUnlessStated(ReplayStage.NAME, replaying, ReplayOptions.class)
            : replaying.options();
    if (!sameLogs
        || !stands(IngestStage.NAME)
        || !stands(MeasureStage.NAME)
        || !asked.names().isEmpty()) {
      measure(asked);
    }
    if (waits.stated()) {
      waiting.run(waits.options());
    } else if (stands(WaitsStage.NAME)) {
      waiting.keepStored();
    } else {
      waiting.coverEveryPool();
    }
    if (placing.stated() || !stands(PlaceStage.NAME)) {
      place(placeOptions);
    }
    if (replaying.stated() || !stands(ReplayStage.NAME)) {
      replay(replayOptions);
    }
  }

  /** Needs the pools to be placed and replayed. */
  public void export(ExportOptions options) throws IOException {
    Results results = stages.results(folder);
    stages.run(
        stages.after(ExportStage.NAME, ExportStage.AFTER, OptionsJson.of(options), ""),
        "Writing the report and the notebook",
        work -> ExportStage.run(folder, results, options, work));
  }

  private boolean stands(String stage) throws IOException {
    return continues && folder.isWhole(stage);
  }

  private <T extends Record> T storedUnlessStated(
      String stage, Requested<T> requested, Class<T> type) {
    return continues && !requested.stated()
        ? stages.stored(stage, type).orElse(requested.options())
        : requested.options();
  }

  /** Warnings about a pool stand beside its result instead. */
  private void warnOfTraces(Table<NoteRow> notes) throws IOException {
    for (NoteRow note : folder.read(notes)) {
      if (note.pool() == null) {
        stages.environment().progress().warn(note.withTrace());
      }
    }
  }
}
