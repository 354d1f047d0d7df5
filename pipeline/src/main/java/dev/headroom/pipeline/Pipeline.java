package dev.headroom.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.analysis.MeasureStage;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.WaitsOptions;
import dev.headroom.analysis.waits.WaitsStage;
import dev.headroom.bridge.place.PlaceOptions;
import dev.headroom.bridge.place.PlaceStage;
import dev.headroom.bridge.plan.SiteVerdicts;
import dev.headroom.bridge.replay.ReplayOptions;
import dev.headroom.bridge.replay.ReplayStage;
import dev.headroom.data.io.Location;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.Manifest;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.table.Table;
import dev.headroom.data.user.Flags;
import dev.headroom.data.user.Progress;
import dev.headroom.data.user.Words;
import dev.headroom.export.ExportOptions;
import dev.headroom.export.ExportStage;
import dev.headroom.export.wording.PlacementSentences;
import dev.headroom.export.wording.Results;
import dev.headroom.ingest.sample.SampleSite;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SiteFiles;
import dev.headroom.ingest.site.SitePart;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.site.SiteReader;
import dev.headroom.ingest.spark.IngestStage;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.PartitionRow;
import dev.headroom.pipeline.options.OptionsJson;
import dev.headroom.pipeline.options.ReadingOptions;
import dev.headroom.pipeline.upgrade.FormatUpgrade;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Runs the stages that work on logs.
 *
 * <p>With no input, it continues the run that the folder holds, and reads the log as before. The
 * {@link Site} carries over too, and also where the same logs are named again. The questions of
 * later stages never do.
 */
public final class Pipeline {
  private final Stages stages;
  private final Cluster cluster;
  private final Progress progress;
  private final OutputFolder folder;
  private final LogRequest request;
  private final boolean continues;
  private final boolean sameLogs;
  private final Site remembered;
  private final SiteReader siteReader;
  private final Ingestion ingestion;
  private final Waiting waiting;
  private Site site;
  private boolean isMeasured;

  public Pipeline(Stages stages, LogRequest request) throws IOException {
    this.stages = stages;
    this.request = request;
    cluster = stages.environment().cluster();
    progress = stages.environment().progress();
    folder = stages.folder();
    continues =
        request.inputs().isEmpty() && folder.manifest().stages().containsKey(IngestStage.NAME);
    ReadingOptions reading =
        continues
            ? lastUnlessStated(IngestStage.NAME, request.reading(), ReadingOptions.class)
            : request.reading().options();
    SiteFiles found = SiteFiles.among(continues ? storedFolders() : request.inputs());
    List<String> logs =
        request.inputs().stream()
            .filter(
                name -> name.isEmpty() || !found.addresses().contains(Location.of(name).toString()))
            .toList();
    sameLogs =
        continues
            || (InputResolver.namesSameLogs(logs, folder.manifest().inputs())
                && stages
                    .stored(IngestStage.NAME, ReadingOptions.class)
                    .filter(reading::givesSamePools)
                    .isPresent());
    remembered = sameLogs ? storedSite() : Site.UNKNOWN;
    Site kept = withSampleSite(remembered, reading).without(request.forgotten());
    // A run that goes on looks at its folders anew only where they have gained a file of the site.
    boolean readsFound =
        !found.all().isEmpty()
            && (!continues || !remembered.found().addresses().containsAll(found.addresses()));
    List<SitePart> parts =
        (readsFound || SampleSite.isIn(kept) ? kept.withoutFound() : kept).parts();
    if (!parts.isEmpty()) {
      progress.step(
          "This folder remembers "
              + parts.stream().map(Words::label).collect(Collectors.joining(", "))
              + ". --forget takes one back");
    }
    siteReader =
        new SiteReader(reading.resource(), reading.timezone(), reading.dateOrder(), progress::warn);
    site =
        siteReader.read(
            request.site(), kept, readsFound ? found : SiteFiles.NONE, request.forgotten());
    ingestion =
        new Ingestion(stages, request, reading.exportedIn(site.rules().window()), site, continues);
    waiting = new Waiting(stages, ingestion);
  }

  /**
   * The sample has its small site, unless the command says how logs are read or what the nodes are.
   */
  private Site withSampleSite(Site stored, ReadingOptions reading) {
    boolean startsSample = request.inputs().isEmpty() && !continues;
    boolean suitsIt =
        reading.equals(ReadingOptions.DEFAULTS)
            && request.site().nodes().file() == null
            && Collections.disjoint(request.forgotten(), SampleSite.site().parts());
    if (suitsIt) {
      return startsSample ? SampleSite.site() : stored;
    }
    return SampleSite.isIn(stored) ? stored.withoutFound() : stored;
  }

  /**
   * Whether Slurm's configuration lay among the inputs, and tells of another trace than this
   * pool's. Measures the pools.
   */
  public boolean isBesideTheSite(String pool) throws IOException {
    measure(new PoolNames(Flags.POOL, List.of(pool)));
    return sitePools()
        .isForOtherTraces(
            PolicySpec.SLURM.name(),
            PoolRow.only(folder.read(PoolRow.TABLE), pool, "name with --pool").trace());
  }

  public Stages stages() {
    return stages;
  }

  public boolean hasNodes() {
    return site.nodes().areStated();
  }

  /** Reads what a command states of the scheduler, and gives the whole site. */
  public Site add(Site stated) throws IOException {
    site = siteReader.read(stated).over(site);
    return site;
  }

  /** A policy from a jar is not remembered, since the jar is not. */
  public void rememberScheduler(PolicySpec policy) {
    Site.Scheduler known = site.scheduler();
    site =
        site.with(
            new Site.Scheduler(
                known.file(), known.slurm(), policy.own() == null ? policy.toString() : null));
  }

  /** Stores the site, and writes anew each page that the command has made stale. */
  public void finish() throws IOException {
    StalePages.writeAnew(this);
    folder.remember(OptionsJson.of(site));
  }

  /** Whether the command works on the logs of the stored run, though they may have grown. */
  boolean hasSameLogs() {
    return sameLogs;
  }

  /** Lets a what-if land alone. What it stated of the pools held for it, and is not stored. */
  void keepOnly(String stage) {
    if (!site.poolsAsStated().equals(remembered.poolsAsStated())) {
      progress.warn(
          "The capacities and nodes that were given hold for this answer alone. To store them in"
              + " the folder, give them to 'headroom measure'.");
    }
    site = remembered.with(site.scheduler());
    folder.keepOnly(stage);
  }

  /** Needs the logs to be read. */
  SitePools sitePools() throws IOException {
    return new SitePools(
        site,
        folder.read(PoolRow.TABLE).stream().map(PoolRow::key).toList(),
        folder.read(PartitionRow.TABLE));
  }

  /** The waits stage finds the limits and the outages that a replay applies. */
  void findWaits() throws IOException {
    waiting.coverEveryPool();
  }

  Site site() {
    return site;
  }

  SiteReader siteReader() {
    return siteReader;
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
    if (isMeasured) {
      ingestion.requireKnownPools(folder, List.of(asked));
      return;
    }
    isMeasured = true;
    ingest(asked);
    SitePools pools = ingestion.sitePools(folder);
    stages.run(
        stages.after(
            MeasureStage.NAME,
            List.of(IngestStage.NAME),
            OptionsJson.of(site.poolsAsStated()),
            List.of(
                pools.capacities(),
                site.nodes().listed(),
                site.capacities().merges(),
                pools.pools().stream().filter(pools::mayBorrow).toList())),
        "Measuring the pools",
        stages.onCluster(
            work -> {
              MeasureStage.run(cluster, folder, pools, work);
              // The site lands with the tables that rest on it, even if a later stage fails.
              folder.remember(OptionsJson.of(site));
            }));
    for (PoolRow pool :
        site.nodes().listed().isEmpty() ? List.<PoolRow>of() : folder.read(PoolRow.TABLE)) {
      if (pool.maxJobGpus() > pool.capacityGpus()) {
        progress.warn(
            "The pool "
                + Words.quote(pool.pool())
                + " ran a job of "
                + Words.amount(pool.maxJobGpus())
                + ", which is more than the "
                + Words.amount(pool.capacityGpus())
                + " that its nodes have. Check that the file of nodes lists them all.");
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
    SiteVerdicts own =
        SiteVerdicts.of(
            folder,
            sitePools(),
            new PolicyFiles(List.of())
                .read(site.scheduler())
                .parse(site.ownPolicy().orElse(PolicySpec.SLURM.name())),
            options);
    stages.run(
        stages.after(
            PlaceStage.NAME,
            List.of(MeasureStage.NAME),
            OptionsJson.of(options),
            own.pools().isEmpty() ? "" : List.of(site.rules(), site.scheduler(), own.starving())),
        "Simulating each pool's largest job",
        work ->
            PlaceStage.run(
                cluster,
                folder,
                options,
                own.rows(cluster, folder, work),
                PlacementSentences::of,
                progress,
                work));
  }

  /** Needs the pools to be measured. It finds their waits too, which stand beside the replay. */
  public void replay(ReplayOptions options) throws IOException {
    waiting.coverEveryPool();
    stages.run(
        stages.after(
            ReplayStage.NAME, List.of(MeasureStage.NAME), OptionsJson.of(options), site.rules()),
        "Replaying the arrivals",
        stages.onCluster(work -> ReplayStage.run(cluster, folder, sitePools(), options, work)));
    warnOfTraces(ReplayStage.NOTES);
  }

  /**
   * Runs only the stages that are missing or damaged, or whose options are stated. A stored one is
   * kept whatever build made it, and is repaired with the options that it had.
   */
  public void complete(
      PoolNames asked,
      Requested<WaitsOptions> waits,
      Requested<PlaceOptions> placing,
      Requested<ReplayOptions> replaying)
      throws IOException {
    boolean sameSite =
        !request.reading().stated()
            && site.poolsAsStated()
                .equals(stages.stored(MeasureStage.NAME, Site.class).orElse(null))
            && request.site().capacities().files().isEmpty()
            && request.site().nodes().file() == null;
    PlaceOptions placeOptions =
        continues
            ? lastUnlessStated(PlaceStage.NAME, placing, PlaceOptions.class)
            : placing.options();
    ReplayOptions replayOptions =
        continues
            ? lastUnlessStated(ReplayStage.NAME, replaying, ReplayOptions.class)
            : replaying.options();
    if (!sameSite
        || !canKeepStored(IngestStage.NAME)
        || !canKeepStored(MeasureStage.NAME)
        || !asked.names().isEmpty()) {
      measure(asked);
    }
    if (waits.stated()) {
      waiting.run(waits.options());
    } else if (canKeepStored(WaitsStage.NAME)) {
      waiting.keepStored();
    } else {
      waiting.coverEveryPool();
    }
    if (placing.stated() || !canKeepStored(PlaceStage.NAME)) {
      place(placeOptions);
    }
    if (replaying.stated() || !canKeepStored(ReplayStage.NAME)) {
      replay(replayOptions);
    }
  }

  /** Writes the report again, with the options that each stage behind it last had. */
  void exportAgain() throws IOException {
    measure();
    waiting.coverEveryPool();
    if (!stages.isSound(PlaceStage.NAME)) {
      place(stages.lastUsed(PlaceStage.NAME, PlaceOptions.class).orElseThrow());
    }
    if (!stages.isSound(ReplayStage.NAME)) {
      replay(stages.lastUsed(ReplayStage.NAME, ReplayOptions.class).orElseThrow());
    }
    export(
        new Requested<>(
            stages.lastUsed(ExportStage.NAME, ExportOptions.class).orElseThrow(), true));
  }

  /**
   * Needs the pools to be placed and replayed. The folder remembers its formats, whatever the log.
   */
  public void export(Requested<ExportOptions> requested) throws IOException {
    ExportOptions options = lastUnlessStated(ExportStage.NAME, requested, ExportOptions.class);
    Results results = stages.results(folder);
    stages.run(
        stages.after(ExportStage.NAME, Results.STAGES, OptionsJson.of(options), ""),
        "Writing the report and the notebook",
        work -> ExportStage.run(folder, results, options, work));
  }

  private boolean canKeepStored(String stage) throws IOException {
    return continues && stages.isSound(stage);
  }

  private <T extends Record> T lastUnlessStated(
      String stage, Requested<T> requested, Class<T> type) {
    return requested.stated()
        ? requested.options()
        : stages.lastUsed(stage, type).orElse(requested.options());
  }

  private List<String> storedFolders() {
    return folder.manifest().inputs().stream().map(Manifest.Input::folder).distinct().toList();
  }

  private Site storedSite() throws IOException {
    JsonNode stored = folder.manifest().site();
    return stored.isEmpty()
        ? FormatUpgrade.site(folder.manifest(), folder.withoutDamaged(damage -> {}))
        : OptionsJson.read(stored, Site.class).orElseThrow();
  }

  /** Warnings about a pool stand beside its result instead. */
  private void warnOfTraces(Table<NoteRow> notes) throws IOException {
    for (NoteRow note : folder.read(notes)) {
      if (note.pool() == null) {
        progress.warn(note.withTrace());
      }
    }
  }
}
