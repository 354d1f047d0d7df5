package dev.headroom.pipeline;

import dev.headroom.analysis.MeasureStage;
import dev.headroom.analysis.waits.WaitsInput;
import dev.headroom.analysis.waits.WaitsOptions;
import dev.headroom.analysis.waits.WaitsStage;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.store.Workspace;
import dev.headroom.ingest.spark.IngestOptions;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * The waits stage of one command. Placing and replaying lean on it too, whether or not the user
 * asked for it.
 */
final class Waiting {
  private final Stages stages;
  private final Ingestion ingestion;

  /** The stored stage is known to cover the pools with this many jobs. */
  private long covered = Long.MAX_VALUE;

  Waiting(Stages stages, Ingestion ingestion) {
    this.stages = stages;
    this.ingestion = ingestion;
  }

  /**
   * Makes sure of the pools with so many jobs, and otherwise keeps the options that the stage last
   * had.
   */
  void cover(long minJobs) throws IOException {
    if (covered > minJobs) {
      run(
          stored()
              .map(
                  stored ->
                      new WaitsOptions(Math.min(minJobs, stored.minJobs()), stored.maxWaitMillis()))
              .orElse(new WaitsOptions(minJobs, WaitsOptions.USUAL_MAX_WAIT_MILLIS)));
    }
  }

  /** Lets the stored stage stand, whatever build made it. */
  void keepStored() {
    covered = stored().orElseThrow().minJobs();
  }

  void run(WaitsOptions options) throws IOException {
    OutputFolder folder = stages.folder();
    covered = options.minJobs();
    boolean whole = ingestion.canReadAroundWindow();
    boolean cutToWindow = ingestion.hasWindow() && !whole;
    if (cutToWindow && stored().equals(Optional.of(options)) && folder.isWhole(WaitsStage.NAME)) {
      // It may have been made while the logs were still there.
      return;
    }
    IngestOptions read = ingestion.options();
    stages.run(
        stages.after(
            WaitsStage.NAME, List.of(MeasureStage.NAME), OptionsJson.of(options), cutToWindow),
        "Finding why jobs waited",
        stages.onCluster(
            work -> {
              Workspace wholeLog = work.aside();
              if (whole) {
                ingestion.readWhole(wholeLog);
              }
              WaitsInput input =
                  new WaitsInput(
                      whole ? wholeLog : folder,
                      read.assembling().from(),
                      read.assembling().to(),
                      cutToWindow,
                      read.reading().conventions().zone(),
                      ingestion.statedCapacities());
              WaitsStage.run(stages.environment().cluster(), folder, input, options, work);
            }));
  }

  private Optional<WaitsOptions> stored() {
    return stages.stored(WaitsStage.NAME, WaitsOptions.class);
  }
}
