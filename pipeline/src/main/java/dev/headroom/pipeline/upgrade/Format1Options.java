package dev.headroom.pipeline.upgrade;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.analysis.MeasureStage;
import dev.headroom.bridge.explain.ExplainOptions;
import dev.headroom.bridge.explain.ExplainStage;
import dev.headroom.bridge.explain.Metric;
import dev.headroom.bridge.place.PlaceOptions;
import dev.headroom.bridge.place.PlaceStage;
import dev.headroom.bridge.replay.AccountCaps;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.ReplayOptions;
import dev.headroom.bridge.replay.ReplayStage;
import dev.headroom.data.store.Manifest;
import dev.headroom.data.user.TypedDuration;
import dev.headroom.data.user.Words;
import dev.headroom.export.ExportOptions;
import dev.headroom.export.ExportStage;
import dev.headroom.export.format.OutputFormat;
import dev.headroom.ingest.record.PoolBy;
import dev.headroom.ingest.site.PoolAmounts;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.spark.IngestStage;
import dev.headroom.ingest.tables.Attempts;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.text.DateOrder;
import dev.headroom.ingest.text.DecimalMark;
import dev.headroom.pipeline.options.OptionsJson;
import dev.headroom.pipeline.options.ReadingOptions;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.policy.PolicySpec;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Migrates a manifest of format 1, which held each option as the text that followed its flag. The
 * names here are those of that format, and never change.
 *
 * @param typed one stage's options
 */
record Format1Options(JsonNode typed) {
  static Manifest upgrade(Manifest manifest) {
    if (manifest.formatVersion() > 1) {
      return manifest;
    }
    try {
      return manifest.upgraded(
          stage -> new Format1Options(manifest.options(stage)).upgraded(stage, manifest),
          stage -> false);
    } catch (NoSuchElementException
        | IllegalArgumentException
        | IndexOutOfBoundsException
        | DateTimeException e) {
      throw OptionsJson.unreadable(e);
    }
  }

  private JsonNode upgraded(String stage, Manifest manifest) {
    return switch (stage) {
      case IngestStage.NAME -> OptionsJson.of(reading());
      case MeasureStage.NAME ->
          OptionsJson.of(
              new Site(
                  Site.Capacities.of(all("--capacity")), Site.Nodes.NONE, Site.Scheduler.UNKNOWN));
      case PlaceStage.NAME -> OptionsJson.of(placing());
      case ReplayStage.NAME -> OptionsJson.of(replaying());
      case ExplainStage.NAME ->
          OptionsJson.of(
              explaining(new Format1Options(manifest.options(IngestStage.NAME)).reading()));
      case ExportStage.NAME ->
          OptionsJson.of(
              new ExportOptions(
                  listed("--table-format")
                      .map(name -> Words.constant(OutputFormat.class, name).orElseThrow())
                      .toList()));
      default -> typed;
    };
  }

  private ReadingOptions reading() {
    SortedMap<String, String> columns = new TreeMap<>();
    all("--column").stream()
        .map(pair -> pair.split("=", 2))
        .forEach(pair -> columns.put(pair[0], pair[1]));
    return new ReadingOptions(
        last("--format").orElse(null),
        columns,
        new TreeMap<>(),
        false,
        false,
        listed("--columns").toList(),
        constant("--pool-by", PoolBy.class).orElse(null),
        constant("--resource", Resource.class).orElseThrow(),
        constant("--attempts", Attempts.class).orElse(null),
        last("--from").orElse(null),
        last("--to").orElse(null),
        ZoneId.of(last("--timezone").orElseThrow()),
        constant("--date-order", DateOrder.class).orElse(null),
        constant("--decimal-mark", DecimalMark.class).orElse(null),
        null,
        typed.has("--strict"));
  }

  private PlaceOptions placing() {
    return new PlaceOptions(
        policies("--policy"),
        restartCostMillis(),
        number("--estimate-error").orElseThrow(),
        (int) whole("--seeds"),
        whole("--seed"),
        number("--alpha-line").orElseThrow(),
        whole("--min-jobs"),
        number("--load").orElse(null),
        number("--frequency").orElse(null),
        number("--max-slowdown").orElseThrow(),
        PoolAmounts.parse("--job-size", all("--job-size")),
        HardwareRules.USUAL);
  }

  private ReplayOptions replaying() {
    return new ReplayOptions(
        policies("--policy"),
        listed("--capacity-scale").map(Double::valueOf).toList(),
        constant("--estimates", Estimates.class).orElseThrow(),
        Holds.DROP,
        restartCostMillis(),
        whole("--min-jobs"),
        typed.has("--schedule-csv"),
        AccountCaps.NONE,
        HardwareRules.USUAL,
        false);
  }

  private ExplainOptions explaining(ReadingOptions reading) {
    Optional<String> force = last("--force");
    return new ExplainOptions(
        last("--pool").orElse(null),
        policies("--policy").get(0),
        policies("--baseline").get(0),
        constant("--metric", Metric.class).orElseThrow(),
        force
            .map(text -> text.substring(0, text.lastIndexOf('@')))
            .or(() -> last("--job"))
            .orElse(null),
        force
            .map(text -> reading.time("--force", text.substring(text.lastIndexOf('@') + 1)))
            .orElse(null),
        number("--capacity-scale").orElseThrow(),
        constant("--estimates", Estimates.class).orElseThrow(),
        restartCostMillis(),
        whole("--min-jobs"),
        typed.has("--schedule-csv"),
        AccountCaps.NONE,
        HardwareRules.USUAL,
        null,
        Holds.KEEP);
  }

  private long restartCostMillis() {
    return last("--restart-cost").flatMap(TypedDuration::parse).orElseThrow().toMillis();
  }

  private List<PolicySpec> policies(String flag) {
    return listed(flag)
        .map(name -> PolicySpec.parse(name.strip().toLowerCase(Locale.ROOT)))
        .toList();
  }

  private long whole(String flag) {
    return Long.parseLong(last(flag).orElseThrow());
  }

  private Optional<Double> number(String flag) {
    return last(flag).map(Double::valueOf);
  }

  private <E extends Enum<?>> Optional<E> constant(String flag, Class<E> type) {
    return last(flag).map(label -> Words.constant(type, label).orElseThrow());
  }

  /** Where a flag with one value was given twice, the last counted. */
  private Optional<String> last(String flag) {
    return all(flag).stream().reduce((earlier, later) -> later);
  }

  private Stream<String> listed(String flag) {
    return all(flag).stream().flatMap(list -> Arrays.stream(list.split(",")));
  }

  private List<String> all(String flag) {
    return StreamSupport.stream(typed.path(flag).spliterator(), false)
        .map(JsonNode::asText)
        .toList();
  }
}
