package dev.headroom.bridge.compare;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.Band;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.analysis.waits.WaitsStage;
import dev.headroom.bridge.place.PlaceStage;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.data.store.Manifest;
import dev.headroom.data.store.Tables;
import dev.headroom.data.user.UserError;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What one output folder says of its pools, as far as that can be set beside another.
 *
 * @param name the folder, as the user gave it
 * @param options those of the stages that have run, as STAGE.OPTION
 */
public record Snapshot(
    String name,
    Map<String, JsonNode> options,
    List<PoolRow> pools,
    List<VerdictRow> verdicts,
    List<WaitRow> waits) {

  public static Snapshot read(
      String name, Tables tables, Manifest manifest, List<VerdictRow> verdicts) throws IOException {
    List<PoolRow> pools = tables.read(PoolRow.TABLE);
    if (pools.isEmpty()) {
      throw new UserError(
          name
              + ": no measured pools are stored here. Name a folder that 'headroom run --out' has"
              + " written.");
    }
    Map<String, JsonNode> options = new TreeMap<>();
    for (String stage : List.of(WaitsStage.NAME, PlaceStage.NAME)) {
      JsonNode stored = manifest.options(stage);
      stored
          .fieldNames()
          .forEachRemaining(option -> options.put(stage + "." + option, stored.path(option)));
    }

    return new Snapshot(
        name,
        options,
        pools,
        verdicts,
        tables.read(WaitRow.TABLE).stream()
            .filter(row -> row.by() == WaitRow.By.BAND && row.group().equals(Band.ALL))
            .toList());
  }

  boolean hasOneTrace() {
    return pools.stream().map(PoolRow::trace).distinct().count() == 1;
  }

  List<String> policies() {
    return verdicts.stream().map(VerdictRow::policy).distinct().toList();
  }
}
