package dev.headroom.pipeline.upgrade;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.headroom.analysis.MeasureStage;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.pool.SizeRow;
import dev.headroom.bridge.place.PlaceOptions;
import dev.headroom.bridge.place.PlaceStage;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.plan.PlanStage;
import dev.headroom.bridge.replay.ReplayOptions;
import dev.headroom.bridge.replay.ReplayStage;
import dev.headroom.data.store.Manifest;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.store.Tables;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.slurm.SlurmScheduling;
import dev.headroom.ingest.spark.IngestStage;
import dev.headroom.ingest.tables.NeverStartedRow;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.SpanRow;
import dev.headroom.pipeline.options.OptionsJson;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.SiteSettings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings a folder of any released format up to the current one. Its tables stay as they are. */
public final class FormatUpgrade {
  /** The options of the measure stage in format 2. */
  private record Format2Pools(
      List<String> files, Map<String, Long> milliGpus, @Nullable Nodes nodes) {
    record Nodes(@Nullable String file, Map<String, Integer> sizes, Map<String, Double> speeds) {}

    Site site() {
      return new Site(
          new Site.Capacities(files, milliGpus, Map.of(), Map.of()),
          nodes == null
              ? Site.Nodes.NONE
              : new Site.Nodes(nodes.file, List.of(), nodes.sizes, nodes.speeds),
          Site.Scheduler.UNKNOWN);
    }
  }

  private FormatUpgrade() {}

  public static Manifest of(Manifest manifest) {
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
  public static Site site(Manifest manifest, Tables tables) throws IOException {
    Site stated = OptionsJson.stored(manifest, MeasureStage.NAME, Site.class).orElse(Site.UNKNOWN);
    Site.Capacities given = stated.capacities();
    Map<String, Long> capacities =
        tables.read(PoolRow.TABLE).stream()
            .filter(
                pool ->
                    !given.files().isEmpty()
                        && pool.capacitySource() == PoolRow.CapacitySource.QUOTA
                        && pool.key().lookUp(given.typed()).isEmpty())
            .collect(Collectors.toMap(pool -> pool.key().toString(), PoolRow::capacityMilliGpus));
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
    SlurmScheduling slurm =
        Stream.concat(
                OptionsJson.stored(manifest, ReplayStage.NAME, ReplayOptions.class).stream()
                    .map(ReplayOptions::policies),
                OptionsJson.stored(manifest, PlaceStage.NAME, PlaceOptions.class).stream()
                    .map(PlaceOptions::policies))
            .flatMap(List::stream)
            .map(PolicySpec::site)
            .filter(settings -> !settings.equals(SiteSettings.NONE))
            .findFirst()
            .map(settings -> new SlurmScheduling(settings.values(), settings.remarks(), Map.of()))
            .orElse(null);
    return new Site(
        new Site.Capacities(
            given.files(),
            given.typed(),
            capacities,
            OptionsJson.merges(manifest).orElse(Map.of())),
        new Site.Nodes(
            stated.nodes().file(), nodes, stated.nodes().sizes(), stated.nodes().speeds()),
        new Site.Scheduler(null, slurm, null));
  }

  /** Release 0.1.0 did not record merges. One that was not made has left its pool in the tables. */
  public static boolean hasMerged(Tables tables, Map<String, String> merges) throws IOException {
    return tables.read(SpanRow.TABLE).stream()
        .allMatch(span -> span.key().lookUp(merges).orElse(span.pool()).equals(span.pool()));
  }

  /** Release 0.1.0 wrote placements and no verdicts, which follow from them. */
  public static List<VerdictRow> verdicts(Tables tables) throws IOException {
    return tables.rowCount(VerdictRow.TABLE) > 0
        ? tables.read(VerdictRow.TABLE)
        : VerdictRow.of(
            tables.read(PlacementRow.TABLE),
            tables.read(PoolRow.TABLE),
            tables.read(SizeRow.TABLE));
  }

  /** Adds the tables that release 0.1.0 did not write, and that follow from those which it did. */
  public static void addMissingTables(OutputFolder folder) throws IOException {
    if (lacks(folder, PlaceStage.NAME, VerdictRow.TABLE)) {
      folder.addTo(PlaceStage.NAME, work -> work.write(VerdictRow.TABLE, verdicts(folder)));
    }
    if (lacks(folder, IngestStage.NAME, NeverStartedRow.TABLE)) {
      List<NeverStartedRow> rows =
          folder.read(PoolRow.TABLE).stream()
              .filter(pool -> pool.neverStartedJobs() > 0)
              .map(
                  pool ->
                      new NeverStartedRow(
                          pool.trace(), pool.pool(), pool.neverStartedJobs(), null, null, 0))
              .toList();
      folder.addTo(IngestStage.NAME, work -> work.write(NeverStartedRow.TABLE, rows));
    }
  }

  private static boolean lacks(OutputFolder folder, String stage, Table<?> table)
      throws IOException {
    Manifest.Stage stored = folder.manifest().stages().get(stage);
    return stored != null
        && !stored.rows().containsKey(table.name())
        && folder.isWhole(stage)
        && folder.isWhole(MeasureStage.NAME);
  }

  /**
   * Format 2 delayed jobs by amounts from the log: in every plan, and in a replay that kept holds.
   * One that dropped them applied its caps all the same, which would now read as not applied.
   */
  private static boolean hasCopiedHolds(String stage, JsonNode options) {
    return stage.equals(PlanStage.NAME) || (stage.equals(ReplayStage.NAME) && keepsHolds(options));
  }

  private static JsonNode options(String stage, JsonNode stored) {
    if (stage.equals(MeasureStage.NAME)) {
      return OptionsJson.of(OptionsJson.read(stored, Format2Pools.class).orElseThrow().site());
    }
    return stage.equals(ReplayStage.NAME) && keepsHolds(stored)
        ? stored.<ObjectNode>deepCopy().put("holds", "keep")
        : stored;
  }

  private static boolean keepsHolds(JsonNode replay) {
    return replay.path("holds").asText().equals("keep")
        || !replay.path("caps").path("milli_gpus").isEmpty();
  }
}
