package dev.headroom.pipeline;

import dev.headroom.analysis.MeasureStage;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.WaitsInput;
import dev.headroom.analysis.waits.WaitsOptions;
import dev.headroom.analysis.waits.WaitsStage;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.store.Workspace;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.spark.IngestOptions;
import dev.headroom.pipeline.options.OptionsJson;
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

  private boolean isDone;

  Waiting(Stages stages, Ingestion ingestion) {
    this.stages = stages;
    this.ingestion = ingestion;
  }

  /** Makes sure of every pool, with the longest wait that was last stated. */
  void coverEveryPool() throws IOException {
    if (!isDone) {
      run(
          new WaitsOptions(
              0,
              stages
                  .lastUsed(WaitsStage.NAME, WaitsOptions.class)
                  .map(WaitsOptions::maxWaitMillis)
                  .orElse(WaitsOptions.USUAL_MAX_WAIT_MILLIS)));
    }
  }

  /** Lets the stored stage stand, whatever build made it, unless it left out a pool. */
  void keepStored() throws IOException {
    long minJobs = stored().orElseThrow().minJobs();
    isDone = stages.folder().read(PoolRow.TABLE).stream().allMatch(pool -> pool.jobs() >= minJobs);
    coverEveryPool();
  }

  void run(WaitsOptions options) throws IOException {
    OutputFolder folder = stages.folder();
    isDone = true;
    boolean whole = ingestion.canReadAroundWindow();
    boolean cutToWindow = ingestion.hasWindow() && !whole;
    if (cutToWindow && stored().equals(Optional.of(options)) && folder.isWhole(WaitsStage.NAME)) {
      // It may have been made while the logs were still there.
      return;
    }
    IngestOptions read = ingestion.options();
    SitePools site = ingestion.sitePools(folder);
    stages.run(
        stages.after(
            WaitsStage.NAME,
            List.of(MeasureStage.NAME),
            OptionsJson.of(options),
            List.of(cutToWindow, site.site().rules())),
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
                      site);
              WaitsStage.run(stages.environment().cluster(), folder, input, options, work);
            }));
  }

  private Optional<WaitsOptions> stored() {
    return stages.stored(WaitsStage.NAME, WaitsOptions.class);
  }
}
