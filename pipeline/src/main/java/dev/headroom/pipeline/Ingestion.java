package dev.headroom.pipeline;

import dev.headroom.data.store.Manifest;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.store.StageSpec;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.user.Flags;
import dev.headroom.data.user.Progress;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.kueue.QuotaHolder;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SiteChecks;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.site.SiteWarnings;
import dev.headroom.ingest.source.InputFile;
import dev.headroom.ingest.spark.IngestOptions;
import dev.headroom.ingest.spark.IngestStage;
import dev.headroom.ingest.tables.PartitionRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.SpanRow;
import dev.headroom.pipeline.options.OptionsJson;
import dev.headroom.pipeline.options.ReadingOptions;
import dev.headroom.pipeline.upgrade.FormatUpgrade;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The ingest stage of one command: finds the logs, and reads them unless the stored tables are
 * current.
 */
final class Ingestion {

  private final Stages stages;
  private final OutputFolder folder;
  private final Progress progress;
  private final LogRequest request;
  private final ReadingOptions reading;
  private final Site site;
  private final boolean continues;

  /** Once it has run: its files, of which the sample has none; empty if they are gone. */
  private Optional<List<InputFile>> files = Optional.empty();

  private boolean lookedForFiles;

  Ingestion(
      Stages stages, LogRequest request, ReadingOptions reading, Site site, boolean continues) {
    this.stages = stages;
    folder = stages.folder();
    progress = stages.environment().progress();
    this.request = request;
    this.reading = reading;
    this.site = site;
    this.continues = continues;
  }

  void run(List<PoolNames> asked) throws IOException {
    IngestOptions options = options();
    InputResolver resolver = new InputResolver(stages.environment(), site.found().addresses());
    lookedForFiles = true;
    files =
        continues
            ? resolver.continued(folder.manifest().inputs())
            : Optional.of(resolver.named(request.inputs()));
    if (files.isEmpty()) {
      keepStoredIngest();
    } else {
      List<Manifest.Input> listed = files.get().stream().map(InputFile::listed).toList();
      String what =
          listed.isEmpty()
              ? "the built-in synthetic sample"
              : Words.some(listed.stream().map(Manifest.Input::name).toList(), 3);
      stages.run(
          new StageSpec(
              IngestStage.NAME,
              List.of(),
              OptionsJson.of(reading, site.capacities().merges()),
              listed,
              List.of(layoutOfSite().toString())),
          "Reading " + what,
          stages.onCluster(
              work -> {
                IngestStage.run(stages.environment().cluster(), files.get(), options, site, work);
                requireKnownPools(work, asked);
              }));
    }
    new SiteWarnings(requireKnownPools(folder, asked)).all().forEach(progress::warn);
  }

  /**
   * All of the site that decides which partitions are one pool, what time is averaged over, and a
   * Workload's queue and flavors.
   */
  private List<Object> layoutOfSite() {

    return List.of(
        site.nodes().listed().stream()
            .filter(node -> node.pools().size() > 1)
            .map(node -> node.name() + node.pools())
            .toList(),
        site.rules().partitions(),
        site.rules().limits().qos().stream()
            .map(qos -> qos.name() + qos.preempts() + qos.preemptMode())
            .toList(),
        Optional.ofNullable(site.rules().window()),
        site.rules().queues().localQueues(),
        site.rules().queues().flavors(),
        site.rules().queues().queues().values().stream()
            .map(
                queue ->
                    queue.name()
                        + queue.quotas().stream().map(QuotaHolder.FlavorQuota::flavor).toList())
            .toList());
  }

  SitePools sitePools(Tables ingested) throws IOException {
    return new SitePools(
        site,
        ingested.read(SpanRow.TABLE).stream().map(SpanRow::key).toList(),
        ingested.read(PartitionRow.TABLE));
  }

  IngestOptions options() {
    return reading.forStage(site.capacities().merges());
  }

  IngestOptions optionsForNewJobs() {
    return reading.forNewJobs();
  }

  /** Whether the log was cut to a window, and its files are at hand to be read without it. */
  boolean canReadAroundWindow() throws IOException {
    if (hasWindow() && !lookedForFiles) {
      lookedForFiles = true;
      files =
          new InputResolver(stages.environment(), site.found().addresses())
              .unchanged(folder.manifest().inputs());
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
        reading.withoutWindow(site.capacities().merges()),
        site,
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

  private boolean isReadAsStored() throws IOException {
    Map<String, String> merges = site.capacities().merges();
    Optional<Map<String, String>> stored = OptionsJson.merges(folder.manifest());
    return stages.stored(IngestStage.NAME, ReadingOptions.class).equals(Optional.of(reading))
        && (stored.isPresent()
            ? stored.get().equals(merges)
            : FormatUpgrade.hasMerged(folder, merges));
  }

  SitePools requireKnownPools(Tables ingested, List<PoolNames> asked) throws IOException {
    SitePools pools = sitePools(ingested);
    PoolKey.requireKnown(
        Flags.CAPACITY, request.site().capacities().typed().keySet(), pools.pools());
    asked.forEach(names -> PoolKey.requireKnown(names.option(), names.names(), pools.pools()));
    SiteChecks.require(pools);
    return pools;
  }
}
