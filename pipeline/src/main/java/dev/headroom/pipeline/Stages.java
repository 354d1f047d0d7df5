package dev.headroom.pipeline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.analysis.waits.WaitsOptions;
import dev.headroom.analysis.waits.WaitsStage;
import dev.headroom.bridge.compare.Snapshot;
import dev.headroom.bridge.place.PlaceOptions;
import dev.headroom.bridge.place.PlaceStage;
import dev.headroom.bridge.plan.PlanStage;
import dev.headroom.bridge.replay.ReplayOptions;
import dev.headroom.bridge.replay.ReplayStage;
import dev.headroom.data.io.Location;
import dev.headroom.data.store.Manifest;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.store.StageSpec;
import dev.headroom.data.store.Tables;
import dev.headroom.data.user.Words;
import dev.headroom.export.datapackage.DataPackage;
import dev.headroom.export.wording.Results;
import dev.headroom.ingest.spark.IngestStage;
import dev.headroom.pipeline.options.OptionsJson;
import dev.headroom.pipeline.options.ReadingOptions;
import dev.headroom.pipeline.upgrade.FormatUpgrade;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Runs stages in an output folder, or reuses them. */
public record Stages(Environment environment, OutputFolder folder) {
  /** Takes an open folder of any released format. */
  public Stages {
    folder.upgrade(FormatUpgrade::of);
  }

  /** Reads a folder of any released format, and leaves it as it is. */
  public static Snapshot snapshot(String folder) throws IOException {
    Location location = Location.of(folder);
    Tables tables = OutputFolder.peekTables(location);
    return Snapshot.read(
        folder,
        tables,
        FormatUpgrade.of(OutputFolder.peek(location)),
        FormatUpgrade.verdicts(tables));
  }

  /**
   * How a command with these inputs reads logs unless it says otherwise: as the run that it
   * continues did, or by the defaults.
   */
  public ReadingOptions usualReading(List<String> inputs) {
    return stored(IngestStage.NAME, ReadingOptions.class)
        .filter(options -> inputs.isEmpty())
        .orElse(ReadingOptions.DEFAULTS);
  }

  /** What the folder's tables show. A damaged table is left out, with a warning. */
  public Results results() throws IOException {
    return results(folder.withoutDamaged(environment.progress()::warn));
  }

  Results results(Tables tables) throws IOException {
    FormatUpgrade.addMissingTables(folder);
    return Results.read(
        tables,
        folder.manifest(),
        new Results.Options(
            stored(WaitsStage.NAME, WaitsOptions.class),
            stored(PlaceStage.NAME, PlaceOptions.class),
            stored(ReplayStage.NAME, ReplayOptions.class)));
  }

  /** The options that a stage was run with; empty if it has not run. */
  <T extends Record> Optional<T> stored(String stage, Class<T> type) {
    return OptionsJson.stored(folder.manifest(), stage, type);
  }

  /** The same, or else those of the stage that this command has just made stale. */
  <T extends Record> Optional<T> lastUsed(String stage, Class<T> type) {
    return stored(stage, type).or(() -> OptionsJson.stored(folder.landed(), stage, type));
  }

  /** Whether the folder had a stage, and this command has replaced what it was built on. */
  boolean isStale(String stage) {
    return folder.landed().stages().containsKey(stage) && !has(stage);
  }

  boolean has(String stage) {
    return folder.manifest().stages().containsKey(stage);
  }

  /** Whether a stage is whole, and what it shows still holds. */
  boolean isSound(String stage) throws IOException {
    return folder.isWhole(stage) && !isOutdated(stage);
  }

  private boolean isOutdated(String stage) {
    return has(stage) && requireNonNull(folder.manifest().stages().get(stage)).isOutdated();
  }

  /**
   * The spec of a stage that reads only stored tables, and perhaps something else that is small.
   */
  StageSpec after(String name, List<String> earlier, JsonNode options, Object alsoRead) {
    return new StageSpec(
        name, earlier, options, folder.manifest().inputs(), List.of(alsoRead.toString()));
  }

  void run(StageSpec spec, String doing, OutputFolder.StageBody body) throws IOException {
    if (folder.isCurrent(spec)) {
      environment
          .progress()
          .step("Reusing " + spec.name() + ": its inputs and options are unchanged");
    } else {
      if (folder.wasMadeFrom(spec)) {
        environment
            .progress()
            .warn(
                Words.some(folder.damagedFiles(spec.name()), 3)
                    + ": missing, damaged or changed, so "
                    + spec.name()
                    + " runs again.");
      }
      environment.progress().step(doing);
      environment.cluster().beginStage(spec.name(), doing);
      try {
        folder.run(spec, body);
      } finally {
        environment.cluster().endStage();
      }
    }
  }

  /** A stage whose tasks read or write the folder. */
  OutputFolder.StageBody onCluster(OutputFolder.StageBody body) {
    return work -> {
      environment.cluster().requireShared(work.scratch());
      body.run(work);
    };
  }

  /** Puts all that the command has made into place, and says what became of what was there. */
  public void finish() throws IOException {
    describe();
    List<String> gone =
        folder.landed().files().stream()
            .filter(file -> file.endsWith(".html") && !folder.manifest().files().contains(file))
            .toList();
    folder.land();
    if (!gone.isEmpty()) {
      environment
          .progress()
          .warn(
              "Gone with the tables that they showed: "
                  + String.join(", ", gone)
                  + ". Run their commands again to have them anew.");
    }
    if (isOutdated(PlanStage.NAME)) {
      environment
          .progress()
          .warn(
              "The plan in this folder is from an earlier release, whose answers hardly moved with"
                  + " any change. Run 'headroom plan' again before you act on it.");
    }
    folder.notices().forEach(environment.progress()::warn);
  }

  /** Describes whatever tables the folder now holds. */
  private void describe() throws IOException {
    Manifest manifest = folder.manifest();
    List<String> others =
        manifest.stages().keySet().stream()
            .filter(stage -> !stage.equals(DataPackage.STAGE))
            .toList();
    StageSpec spec = after(DataPackage.STAGE, others, OptionsJson.none(), "");
    if (!folder.isCurrent(spec)) {
      folder.run(spec, work -> DataPackage.write(manifest, work));
    }
  }
}
