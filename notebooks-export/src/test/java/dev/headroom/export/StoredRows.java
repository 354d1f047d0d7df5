package dev.headroom.export;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.WaitCauseRow;
import dev.headroom.analysis.waits.WaitCaveatRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.place.PlaceOptions;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.PoolWaiting;
import dev.headroom.export.wording.Results;
import dev.headroom.ingest.tables.TraceRow;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Stored rows of which a test states only the columns that matter to it. */
public final class StoredRows {
  private StoredRows() {}

  /** Takes columns as in {@code load=0.5 verdict=PAST}. The pool is t/gpu, the policy srpt. */
  public static <R extends Record> R of(Class<R> type, String columns) {
    Map<String, String> cells =
        new HashMap<>(Map.of("trace", "t", "pool", "gpu", "policy", "srpt", "resource", "GPU"));
    Arrays.stream(columns.split(" +"))
        .map(pair -> pair.split("="))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> cells.put(pair[0], pair[1]));
    return new ObjectMapper()
        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .convertValue(cells, type);
  }

  /** A pool of 64 GPUs at load 0.6, with the rows of any of its tables. */
  public static PoolResult pool(Record... rows) {
    PlaceOptions placing =
        new PlaceOptions(
            List.of(PolicySpec.SRPT),
            0,
            0,
            8,
            1,
            0.5,
            100,
            null,
            null,
            10,
            Map.of(),
            HardwareRules.USUAL);
    return new PoolResult(
        "gpu",
        "gpu",
        of(TraceRow.class, ""),
        of(
            PoolRow.class,
            "jobs=900 gpuHours=9000 meanGpus=38 meanConcurrency=19 capacityGpus=64 load=0.6"
                + " jobsAtMaxRatio=3 capacitySource=QUOTA"),
        new Results.Options(Optional.empty(), Optional.of(placing), Optional.empty()),
        new PoolWaiting(
            all(WaitRow.class, rows),
            all(WaitCauseRow.class, rows),
            List.of(),
            List.of(),
            false,
            List.of(),
            all(WaitCaveatRow.class, rows),
            Optional.empty()),
        all(FidelityRow.class, rows),
        all(VerdictRow.class, rows),
        all(PlacementRow.class, rows),
        List.of(),
        List.of());
  }

  private static <R> List<R> all(Class<R> type, Record... rows) {
    return Arrays.stream(rows).filter(type::isInstance).map(type::cast).toList();
  }
}
