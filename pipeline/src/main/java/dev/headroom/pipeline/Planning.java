package dev.headroom.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.analysis.MeasureStage;
import dev.headroom.bridge.plan.AddFromFile;
import dev.headroom.bridge.plan.ChangedSites;
import dev.headroom.bridge.plan.PlanOptions;
import dev.headroom.bridge.plan.PlanStage;
import dev.headroom.bridge.plan.PlanTables;
import dev.headroom.bridge.plan.PlannedPools;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.user.Flags;
import dev.headroom.export.plan.PlanDocument;
import dev.headroom.export.plan.PlanSentences;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.source.InputFile;
import dev.headroom.ingest.spark.IngestStage;
import dev.headroom.pipeline.options.OptionsJson;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Runs the plan stage. */
public final class Planning {

  private Planning() {}

  public static PlanSentences run(Pipeline pipeline, PlanOptions options) throws IOException {
    return WhatIf.ask(pipeline, PlanStage.NAME, () -> onThisRun(pipeline, options));
  }

  static PlanSentences onThisRun(Pipeline pipeline, PlanOptions asked) throws IOException {
    Stages stages = pipeline.stages();
    OutputFolder folder = stages.folder();
    Map<AddFromFile, List<InputFile>> files =
        new TreeMap<>(Comparator.comparing(AddFromFile::file));
    for (AddFromFile change : asked.all(AddFromFile.class)) {
      files.put(
          change, new InputResolver(stages.environment(), Set.of()).named(List.of(change.file())));
    }
    ChangedSites sites = ChangedSites.of(pipeline.site(), pipeline.siteReader(), asked);
    pipeline.measure(
        new PoolNames(Flags.POOL, Stream.ofNullable(asked.pool()).toList()),
        new PoolNames(asked.mergeOption(), asked.merged()));
    PlanOptions options = PlanStage.withOwnScheduler(folder, pipeline.sitePools(), asked);
    PlannedPools pools = PlanStage.choosePools(folder, sites, options);
    pipeline.findWaits();

    JsonNode stored = OptionsJson.of(options);
    List<String> digests =
        files.values().stream().flatMap(List::stream).map(file -> file.listed().sha256()).toList();
    stages.run(
        stages.after(
            PlanStage.NAME,
            List.of(MeasureStage.NAME),
            stored,
            List.of(digests, List.copyOf(sites.all().values()))),
        "Replaying the pool as it is and as changed",
        stages.onCluster(
            work -> {
              Cluster cluster = stages.environment().cluster();
              Map<String, List<ReplayJob>> added = new HashMap<>();
              for (Map.Entry<AddFromFile, List<InputFile>> file : files.entrySet()) {
                Workspace read = work.aside();
                IngestStage.run(
                    cluster,
                    file.getValue(),
                    pipeline.ingestion().optionsForNewJobs(),
                    Site.UNKNOWN,
                    read);
                added.put(file.getKey().file(), file.getKey().read(read, pools));
              }
              PlanTables plan = PlanStage.run(cluster, folder, pools, sites, options, added, work);
              work.writeText(
                  PlanDocument.FILE,
                  PlanDocument.html(PlanSentences.read(folder, pools, options, plan), stored));
            }));
    return PlanSentences.read(folder, pools, options, PlanTables.read(folder));
  }
}
