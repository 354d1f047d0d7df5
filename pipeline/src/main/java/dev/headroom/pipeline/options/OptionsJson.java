package dev.headroom.pipeline.options;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.headroom.bridge.advise.Goal;
import dev.headroom.bridge.explain.Metric;
import dev.headroom.bridge.plan.AddAtRate;
import dev.headroom.bridge.plan.AddFromFile;
import dev.headroom.bridge.plan.Change;
import dev.headroom.bridge.plan.Growth;
import dev.headroom.bridge.plan.RequestTrim;
import dev.headroom.bridge.plan.SiteChange;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.Statistic;
import dev.headroom.data.store.Manifest;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.export.format.OutputFormat;
import dev.headroom.ingest.record.PoolBy;
import dev.headroom.ingest.spark.IngestStage;
import dev.headroom.ingest.tables.Attempts;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.text.DateOrder;
import dev.headroom.ingest.text.DecimalMark;
import dev.headroom.ingest.text.NumberUnit;
import dev.headroom.simulation.nodes.PlacementRule;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Records of options as the manifest holds them. Constants, policies and zones are spelled as in
 * the tables.
 */
public final class OptionsJson {
  private static final ObjectMapper MAPPER =
      new ObjectMapper()
          .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .registerModule(spellings());

  private static final String MERGES = "merges";

  private OptionsJson() {}

  /** For a stage that has no options. */
  public static ObjectNode none() {
    return MAPPER.createObjectNode();
  }

  public static ObjectNode of(Record options) {
    return MAPPER.valueToTree(options);
  }

  /** Those of the ingest stage. Merges come from the site, and change what that stage writes. */
  public static ObjectNode of(ReadingOptions reading, Map<String, String> merges) {
    return of(reading).set(MERGES, MAPPER.valueToTree(new TreeMap<>(merges)));
  }

  /** Empty if the manifest does not record them. */
  public static Optional<Map<String, String>> merges(Manifest manifest) {
    return Optional.ofNullable(manifest.options(IngestStage.NAME).get(MERGES))
        .map(merges -> MAPPER.convertValue(merges, new TypeReference<Map<String, String>>() {}));
  }

  /** The options that a stage was run with; empty if it has not run. */
  public static <T extends Record> Optional<T> stored(
      Manifest manifest, String stage, Class<T> type) {
    return read(manifest.options(stage), type);
  }

  /** Empty for a missing node. */
  public static <T extends Record> Optional<T> read(JsonNode options, Class<T> type) {
    try {
      return options.isMissingNode()
          ? Optional.empty()
          : Optional.of(MAPPER.treeToValue(options, type));
    } catch (JsonProcessingException e) {
      throw unreadable(e);
    }
  }

  public static UserError unreadable(Exception cause) {
    return new UserError(
        "The options in the output folder's manifest.json are not as Headroom wrote them. Restore"
            + " it, or choose another folder with --out.",
        cause);
  }

  private static SimpleModule spellings() {
    SimpleModule module = new SimpleModule();
    Stream.of(
            Attempts.class,
            PoolBy.class,
            Resource.class,
            DateOrder.class,
            DecimalMark.class,
            NumberUnit.class,
            Estimates.class,
            Holds.class,
            OutputFormat.class,
            Metric.class,
            PlacementRule.class,
            Statistic.class,
            Goal.class,
            JobGroup.class)
        .forEach(type -> byLabel(module, type));
    spell(module, ZoneId.class, ZoneId::getId, zone -> ZoneId.of(zone.asText()));
    spell(
        module,
        PolicySpec.class,
        StoredPolicy::of,
        policy ->
            policy.isObject()
                ? read(policy, StoredPolicy.class).orElseThrow().spec()
                : PolicySpec.parse(policy.asText()));
    return readAs(module, Change.class, OptionsJson::change);
  }

  /** A change says what it is by the option that it was typed with. */
  private static Change change(JsonNode change) {
    Class<? extends Change> kind =
        switch (change.path("typed").asText().split(" ", 2)[0]) {
          case "add" -> change.has("file") ? AddFromFile.class : AddAtRate.class;
          case "growth" -> Growth.class;
          case "gpus" -> Change.Capacity.class;
          case "card" -> Change.Card.class;
          case "set" -> SiteChange.Setting.class;
          case "with" -> SiteChange.WithFile.class;
          case "add-nodes" -> SiteChange.AddNodes.class;
          case "cohort" -> change.has("queues") ? SiteChange.JoinQueues.class : Change.Cohort.class;
          case "trim" -> RequestTrim.class;
          case "merge" -> Change.Merge.class;
          case "max-time" -> Change.MaxTime.class;
          default -> Change.OtherPolicy.class;
        };
    return MAPPER.convertValue(change, kind);
  }

  private static <E extends Enum<?>> void byLabel(SimpleModule module, Class<E> type) {
    spell(module, type, Words::label, label -> Words.constant(type, label.asText()).orElseThrow());
  }

  private static <T> void spell(
      SimpleModule module, Class<T> type, Function<T, Object> write, Function<JsonNode, T> read) {
    readAs(module, type, read)
        .addSerializer(
            type,
            new JsonSerializer<T>() {
              @Override
              public void serialize(T value, JsonGenerator json, SerializerProvider provider)
                  throws IOException {
                provider.defaultSerializeValue(write.apply(value), json);
              }
            });
  }

  private static <T> SimpleModule readAs(
      SimpleModule module, Class<T> type, Function<JsonNode, T> read) {
    return module.addDeserializer(
        type,
        new JsonDeserializer<T>() {
          @Override
          public T deserialize(JsonParser json, DeserializationContext context) throws IOException {
            return read.apply(context.readTree(json));
          }
        });
  }
}
