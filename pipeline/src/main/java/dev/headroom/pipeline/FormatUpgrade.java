package dev.headroom.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.headroom.analysis.MeasureStage;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.place.PlaceOptions;
import dev.headroom.bridge.place.PlaceStage;
import dev.headroom.bridge.plan.PlanStage;
import dev.headroom.bridge.replay.ReplayOptions;
import dev.headroom.bridge.replay.ReplayStage;
import dev.headroom.data.store.Manifest;
import dev.headroom.data.store.Tables;
import dev.headroom.ingest.capacity.CapacityOptions;
import dev.headroom.ingest.capacity.StatedCapacities;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.spark.IngestStage;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.SiteSettings;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Brings a folder of any released format up to the current one, without touching its tables. */
final class FormatUpgrade {
  private FormatUpgrade() {}

  static Manifest of(Manifest manifest) {
    return manifest.formatVersion() == 2
        ? manifest.upgraded(
            stage -> options(stage, manifest.options(stage)),
            stage -> hasCopiedHolds(stage, manifest.options(stage)))
        : Format1Options.upgrade(manifest);
  }

  /**
   * Up to format 2, the site stood in the options of each stage. What its files held is taken from
   * the tables, since they may be gone.
   */
  static Site site(Stages stages) throws IOException {
    CapacityOptions stated =
        stages.stored(MeasureStage.NAME, CapacityOptions.class).orElse(CapacityOptions.NONE);
    Tables tables = stages.folder().withoutDamaged(damage -> {});
    Manifest manifest = stages.folder().manifest();
    SortedMap<String, Long> capacities = new TreeMap<>();
    for (PoolRow pool :
        stated.files().isEmpty() ? List.<PoolRow>of() : tables.read(PoolRow.TABLE)) {
      if (pool.capacitySource() == PoolRow.CapacitySource.QUOTA
          && pool.key().lookUp(stated.milliGpus()).isEmpty()) {
        capacities.put(pool.key().toString(), pool.capacityMilliGpus());
      }
    }
    SortedMap<String, String> merges = new TreeMap<>();
    JsonNode merged = manifest.options(IngestStage.NAME).path(Ingestion.MERGES);
    merged.fieldNames().forEachRemaining(name -> merges.put(name, merged.path(name).asText()));
    List<ListedNode> nodes =
        tables.read(NodeRow.TABLE).stream()
            .filter(NodeRow::listed)
            .map(
                node ->
                    new ListedNode(
                        node.node(),
                        List.of(node.key().toString()),
                        (int) node.gpus(),
                        Objects.requireNonNullElse(node.type(), ""),
                        node.speed() == 1 ? null : node.speed()))
            .toList();
    SiteSettings slurm =
        Stream.concat(
                stages.stored(ReplayStage.NAME, ReplayOptions.class).stream()
                    .map(ReplayOptions::policies),
                stages.stored(PlaceStage.NAME, PlaceOptions.class).stream()
                    .map(PlaceOptions::policies))
            .flatMap(List::stream)
            .map(PolicySpec::site)
            .filter(settings -> !settings.equals(SiteSettings.NONE))
            .findFirst()
            .orElse(null);
    return new Site(
        stated,
        new StatedCapacities(capacities, new TreeSet<>(), merges),
        nodes,
        new SiteScheduler(null, slurm, null));
  }

  /**
   * Format 2 delayed jobs by amounts from the log: in every plan, and in a replay that kept holds.
   * One that dropped them applied its caps all the same, which would now read as not applied.
   */
  private static boolean hasCopiedHolds(String stage, JsonNode options) {
    return stage.equals(PlanStage.NAME) || (stage.equals(ReplayStage.NAME) && keepsHolds(options));
  }

  private static JsonNode options(String stage, JsonNode stored) {
    return stage.equals(ReplayStage.NAME) && keepsHolds(stored)
        ? stored.<ObjectNode>deepCopy().put("holds", "keep")
        : stored;
  }

  private static boolean keepsHolds(JsonNode replay) {
    return replay.path("holds").asText().equals("keep")
        || !replay.path("caps").path("milli_gpus").isEmpty();
  }
}
