package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.MeasureStage;
import dev.headroom.analysis.demand.TailRow;
import dev.headroom.analysis.pool.CorrelationRow;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.SiteFileRow;
import dev.headroom.analysis.waits.WaitsOptions;
import dev.headroom.analysis.waits.WaitsStage;
import dev.headroom.bridge.place.PlaceOptions;
import dev.headroom.bridge.place.PlaceStage;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.bridge.replay.ReplayOptions;
import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.bridge.replay.ReplayStage;
import dev.headroom.data.store.Manifest;
import dev.headroom.data.store.Tables;
import dev.headroom.data.table.Millis;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.spark.IngestStage;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.OfPool;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.SkipCountRow;
import dev.headroom.ingest.tables.SpanRow;
import dev.headroom.ingest.tables.TraceRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The small tables of an output folder. Those of a stage that has not run are empty. */
public record Results(
    Manifest manifest,
    Options options,
    List<TraceRow> traces,
    List<SkipCountRow> skipCounts,
    List<NoteRow> notes,
    List<PoolResult> pools,
    List<CorrelationRow> correlations,
    List<TailRow> tails,
    List<NodeRow> nodes,
    List<SiteFileRow> siteFiles,
    List<SpanRow> spans) {

  /** The stages whose tables it holds. */
  public static final List<String> STAGES =
      List.of(
          IngestStage.NAME, MeasureStage.NAME, WaitsStage.NAME, PlaceStage.NAME, ReplayStage.NAME);

  /** The options of the stages that have run. */
  public record Options(
      Optional<WaitsOptions> waits,
      Optional<PlaceOptions> placing,
      Optional<ReplayOptions> replaying) {

    /** A gap stands only beside the figures of the replay that it was measured on. */
    private boolean isOfShownReplay(FidelityRow row) {
      return replaying
          .filter(shown -> row.holds() == shown.holds())
          .filter(shown -> shown.estimates() == null || row.estimates() == shown.estimates())
          .isPresent();
    }

    /** A job that waited longer is starved. */
    double maxWaitSeconds() {
      return Millis.toSeconds(
          waits.map(WaitsOptions::maxWaitMillis).orElse(WaitsOptions.USUAL_MAX_WAIT_MILLIS));
    }
  }

  public static Results read(Tables tables, Manifest manifest, Options options) throws IOException {
    List<TraceRow> traces = tables.read(TraceRow.TABLE);
    Map<String, TraceRow> byName =
        traces.stream().collect(Collectors.toMap(TraceRow::trace, trace -> trace));
    List<NoteRow> notes = new ArrayList<>(tables.read(NoteRow.TABLE));
    notes.addAll(tables.read(WaitsStage.NOTES));
    notes.addAll(tables.read(ReplayStage.NOTES));
    Map<PoolKey, List<NoteRow>> poolNotes =
        notes.stream()
            .filter(note -> note.pool() != null)
            .collect(
                Collectors.groupingBy(
                    note ->
                        new PoolKey(requireNonNull(note.trace()), requireNonNull(note.pool()))));
    Map<PoolKey, List<PlacementRow>> placements = byPool(tables.read(PlacementRow.TABLE));
    Map<PoolKey, List<VerdictRow>> verdicts = byPool(tables.read(VerdictRow.TABLE));
    Map<PoolKey, List<ReplayRow>> replays = byPool(tables.read(ReplayRow.TABLE));
    Map<PoolKey, List<FidelityRow>> fidelity =
        byPool(tables.read(FidelityRow.TABLE).stream().filter(options::isOfShownReplay).toList());
    Function<PoolKey, PoolWaiting> waits = PoolWaiting.read(tables);
    List<PoolRow> rows = tables.read(PoolRow.TABLE);
    List<String> names = rows.stream().map(pool -> pool.nameAmong(rows)).toList();
    List<PoolResult> pools =
        rows.stream()
            .map(
                pool ->
                    new PoolResult(
                        pool.nameAmong(rows),
                        Words.cut(pool.nameAmong(rows), names),
                        requireNonNull(byName.get(pool.trace())),
                        pool,
                        options,
                        waits.apply(pool.key()),
                        fidelity.getOrDefault(pool.key(), List.of()),
                        verdicts.getOrDefault(pool.key(), List.of()),
                        placements.getOrDefault(pool.key(), List.of()),
                        replays.getOrDefault(pool.key(), List.of()),
                        poolNotes.getOrDefault(pool.key(), List.of())))
            .sorted(PoolResult.BY_RISK)
            .toList();
    List<NoteRow> general = notes.stream().filter(note -> note.pool() == null).toList();
    return new Results(
        manifest,
        options,
        traces,
        tables.read(SkipCountRow.TABLE),
        general,
        pools,
        tables.read(CorrelationRow.TABLE),
        tables.read(TailRow.TABLE),
        tables.read(NodeRow.TABLE),
        tables.read(SiteFileRow.TABLE),
        tables.read(SpanRow.TABLE));
  }

  public static <R extends OfPool> Map<PoolKey, List<R>> byPool(List<R> rows) {
    return rows.stream().collect(Collectors.groupingBy(OfPool::key));
  }

  public Optional<PlaceOptions> placing() {
    return options.placing();
  }

  /** So many pools, and first those that need attention. */
  public List<PoolResult> worstFirst(long most) {
    return pools.stream().limit(most).toList();
  }

  public List<PoolResult> needingAttention() {
    return pools.stream().filter(pool -> pool.status().needsAttention()).toList();
  }

  public boolean isSynthetic() {
    return traces.stream().anyMatch(TraceRow::synthetic);
  }

  /** The policies that pools were placed under. */
  public List<String> placedPolicies() {
    return pools.stream()
        .flatMap(pool -> pool.placements().stream())
        .map(PlacementRow::policy)
        .distinct()
        .toList();
  }

  /** What the figures count, as a plural. */
  public String unit() {
    return traces.stream()
        .map(trace -> trace.resource().plural())
        .distinct()
        .collect(Collectors.joining(" or "));
  }

  /** The slowdown up to which a job was called safe. Only where pools were placed. */
  public String maxSlowdown() {
    return Words.significant(placing().orElseThrow().maxSlowdown(), 9);
  }
}
