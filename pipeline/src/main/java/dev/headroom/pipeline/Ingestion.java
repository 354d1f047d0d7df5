package dev.headroom.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.headroom.data.store.Manifest;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.store.StageSpec;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.user.Progress;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.capacity.StatedCapacities;
import dev.headroom.ingest.nodes.StatedNodes;
import dev.headroom.ingest.source.InputFile;
import dev.headroom.ingest.spark.IngestOptions;
import dev.headroom.ingest.spark.IngestStage;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.SpanRow;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The ingest stage of one command: finds the logs, and reads them unless the stored tables are
 * current.
 */
final class Ingestion {
  static final String MERGES = "merges";

  private final Stages stages;
  private final OutputFolder folder;
  private final Progress progress;
  private final List<String> inputs;
  private final ReadingOptions reading;
  private final StatedCapacities capacities;
  private final StatedNodes nodes;
  private final boolean continues;

  /** Once it has run: its files, of which the sample has none; empty if they are gone. */
  private Optional<List<InputFile>> files = Optional.empty();

  private boolean lookedForFiles;

  Ingestion(
      Stages stages,
      List<String> inputs,
      ReadingOptions reading,
      StatedCapacities capacities,
      StatedNodes nodes,
      boolean continues) {
    this.stages = stages;
    folder = stages.folder();
    progress = stages.environment().progress();
    this.inputs = inputs;
    this.reading = reading;
    this.capacities = capacities;
    this.nodes = nodes;
    this.continues = continues;
  }

  void run(List<PoolNames> asked) throws IOException {
    IngestOptions options = options();
    InputResolver resolver = new InputResolver(stages.environment());
    lookedForFiles = true;
    files =
        continues
            ? resolver.continued(folder.manifest().inputs())
            : Optional.of(resolver.named(inputs));
    if (files.isEmpty()) {
      keepStoredIngest();
    } else {
      List<Manifest.Input> listed = files.get().stream().map(InputFile::listed).toList();
      String what =
          listed.isEmpty()
              ? "the built-in synthetic sample"
              : Words.some(listed.stream().map(Manifest.Input::name).toList(), 3);
      stages.run(
          new StageSpec(IngestStage.NAME, List.of(), recorded(), listed, List.of()),
          "Reading " + what,
          stages.onCluster(
              work -> {
                IngestStage.run(stages.environment().cluster(), files.get(), options, work);
                requireKnownPools(work, asked);
              }));
    }
    List<PoolKey> pools = requireKnownPools(folder, asked);
    nodes.warnings(pools).forEach(progress::warn);
    List<String> idle =
        capacities.milliGpus(pools).keySet().stream()
            .filter(name -> pools.stream().noneMatch(pool -> pool.isNamed(name)))
            .toList();
    if (!idle.isEmpty()) {
      progress.warn(
          "A capacity is stated for pools that have no job in the log: "
              + Words.some(idle, 10)
              + ".");
    }
  }

  /**
   * The capacities that the user has stated, outright or by listing nodes. Needs the logs to be
   * read.
   */
  Map<String, Long> statedCapacities() throws IOException {
    List<PoolKey> pools = folder.read(SpanRow.TABLE).stream().map(SpanRow::key).toList();
    Map<String, Long> stated = new TreeMap<>(capacities.milliGpus(pools));
    stated.putAll(nodes.capacities(pools));
    return stated;
  }

  IngestOptions options() {
    return reading.forStage(capacities.merges());
  }

  IngestOptions optionsForNewJobs() {
    return reading.forNewJobs();
  }

  /** Whether the log was cut to a window, and its files are at hand to be read without it. */
  boolean canReadAroundWindow() throws IOException {
    if (hasWindow() && !lookedForFiles) {
      lookedForFiles = true;
      files = new InputResolver(stages.environment()).unchanged(folder.manifest().inputs());
    }
    return files.isPresent() && hasWindow();
  }

  boolean hasWindow() {
    return reading.hasWindow();
  }

  /** Reads the whole log, whatever the window, into a workspace. */
  void readWhole(Workspace work) throws IOException {
    IngestStage.run(
        stages.environment().cluster(),
        files.orElseThrow(),
        reading.withoutWindow(capacities.merges()),
        work);
  }

  /** A folder that was moved away from its logs can still be asked new questions. */
  private void keepStoredIngest() throws IOException {
    List<String> damaged = folder.damagedFiles(IngestStage.NAME);
    if (!damaged.isEmpty()) {
      String fault =
          Words.some(damaged, 3)
              + ": missing, damaged or changed, and the logs are no longer where they were. Name"
              + " them as INPUT to read them again.";
      // Later stages read only the Parquet files.
      if (damaged.stream().anyMatch(file -> file.endsWith(".parquet"))) {
        throw new UserError(fault);
      }
      progress.warn(fault);
    }
    if (!isReadAsStored()) {
      throw new UserError(
          folder.location()
              + ": the logs of this run would have to be read again, and are no longer where they"
              + " were. Name them as INPUT.");
    }
    progress.step("Reusing ingest: the logs are no longer where they were");
  }

  /** Merges come from the file of capacities, and change what ingest writes. */
  private ObjectNode recorded() {
    ObjectNode options = OptionsJson.of(reading);
    capacities.merges().forEach(options.putObject(MERGES)::put);
    return options;
  }

  private boolean isReadAsStored() throws IOException {
    JsonNode stored = folder.manifest().options(IngestStage.NAME);
    if (stored.has(MERGES)) {
      return stored.equals(recorded());
    }
    // Release 0.1.0 did not record merges. One that was not made has left its pool in the tables.
    return stored.equals(OptionsJson.of(reading))
        && folder.read(SpanRow.TABLE).stream()
            .allMatch(
                span ->
                    span.key().lookUp(capacities.merges()).orElse(span.pool()).equals(span.pool()));
  }

  List<PoolKey> requireKnownPools(Tables ingested, List<PoolNames> asked) throws IOException {
    List<PoolKey> pools = ingested.read(SpanRow.TABLE).stream().map(SpanRow::key).toList();
    PoolKey.requireKnown("--capacity", capacities.typed(), pools);
    asked.forEach(names -> PoolKey.requireKnown(names.option(), names.names(), pools));
    nodes.check(pools, capacities.milliGpus(pools));
    return pools;
  }
}
