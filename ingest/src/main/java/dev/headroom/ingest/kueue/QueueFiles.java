package dev.headroom.ingest.kueue;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.data.io.Location;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.source.Head;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.source.Sources;
import dev.headroom.ingest.text.BadValue;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads ClusterQueues, LocalQueues, Cohorts and ResourceFlavors, in v1beta1 or v1beta2. */
public final class QueueFiles {

  public static final String FAIR_SHARING = "fair sharing";
  public static final String OTHER_QUOTAS = "quotas on other resources than GPUs";

  private static final Pattern KINDS =
      Pattern.compile(
          "(ClusterQueue|LocalQueue|Cohort|ResourceFlavor|WorkloadPriorityClass|AdmissionCheck|Topology)(List)?");

  /** Fields that bear on admission and are not modelled, with the words for each. */
  private static final Map<String, String> UNMODELLED =
      Map.of(
          "/spec/admissionChecks",
          "admission checks",
          "/spec/admissionChecksStrategy",
          "admission checks",
          "/spec/admissionScope/admissionMode",
          "admission fair sharing",
          "/spec/stopPolicy",
          "a stopped queue");

  private final KueueQueues found =
      new KueueQueues(new TreeMap<>(), new TreeMap<>(), new TreeMap<>(), new TreeMap<>());

  private QueueFiles() {}

  /** Whether a file holds such objects, and no Workloads. */
  public static boolean areIn(Head head) {
    Set<String> kinds = KubeObjects.kindsIn(head);
    return !kinds.contains("Workload") && kinds.stream().anyMatch(KINDS.asMatchPredicate());
  }

  /** Refuses an object that the files state in two ways. */
  public static KueueQueues read(Collection<String> files) throws IOException {
    QueueFiles reader = new QueueFiles();
    for (String file : files) {
      try (Sources sources = new Sources(file, Location.of(file), null, null)) {
        reader.read(requireNonNull(sources.next()));
      }
    }
    reader.found.queues().values().forEach(reader.found::above);
    return reader.found;
  }

  private void read(Source source) throws IOException {
    KubeObjects objects = new KubeObjects(source);
    for (JsonNode object = objects.next(); object != null; object = objects.next()) {
      try {
        add(object);
      } catch (BadValue | UserError e) {
        throw UserError.at(
            source.name(),
            objects.line(),
            "at the "
                + Words.printable(object.path("kind").asText())
                + " "
                + Words.quote(object.at("/metadata/name").asText())
                + ", "
                + e.getMessage()
                + ".");
      }
    }
    if (objects.endsInsideAnObject()) {
      throw source.cutShort(objects.line(), "its last object does not end");
    }
  }

  private void add(JsonNode object) {
    String name = object.at("/metadata/name").asText();
    JsonNode spec = object.path("spec");
    switch (object.path("kind").asText()) {
      case "ClusterQueue" -> put(found.queues(), name, queue(object));
      case "Cohort" ->
          put(
              found.cohorts(),
              name,
              holder(object, spec.path("parentName").asText(spec.path("parent").asText(""))));
      case "LocalQueue" ->
          put(
              found.localQueues(),
              object.at("/metadata/namespace").asText("default") + "/" + name,
              spec.path("clusterQueue").asText());
      case "ResourceFlavor" -> put(found.flavors(), name, Flavor.of(spec));
      case "Workload" ->
          throw new UserError(
              "a Workload stands among the queues. Export the Workloads and the queues to separate"
                  + " files");
      default -> {}
    }
  }

  private static <T> void put(Map<String, T> known, String name, T object) {
    if (!known.computeIfAbsent(name, any -> object).equals(object)) {
      throw new UserError(
          "the spec differs from an earlier one of that name. Keep the one that goes with the log,"
              + " and give an edited file to 'plan --with'");
    }
  }

  private static QuotaHolder queue(JsonNode object) {
    JsonNode spec = object.path("spec");
    QuotaHolder queue =
        holder(object, spec.path("cohortName").asText(spec.path("cohort").asText("")));
    for (String key : QuotaHolder.SETTINGS.keySet()) {
      String value = spec.at("/" + key.replace('.', '/')).asText("");
      queue = value.isEmpty() ? queue : queue.with(key, value);
    }
    return queue;
  }

  private static QuotaHolder holder(JsonNode object, String cohort) {
    Map<String, QuotaHolder.FlavorQuota> quotas = new LinkedHashMap<>();
    NavigableMap<String, String> unmodelled = unmodelled(object);
    NavigableMap<String, String> paths = new TreeMap<>();
    paths.put(
        QuotaHolder.COHORT,
        object.path("apiVersion").asText().endsWith("v1beta1")
            ? "/spec/cohort"
            : "/spec/cohortName");
    for (String flavor :
        elements(object, "/spec/resourceGroups")
            .flatMap(group -> elements(object, group + "/flavors"))
            .toList()) {
      String name = object.at(flavor + "/name").asText();
      for (String path : elements(object, flavor + "/resources").toList()) {
        JsonNode resource = object.at(path);
        if (!Quantities.isGpu(resource.path("name").asText())) {
          unmodelled.merge(
              OTHER_QUOTAS,
              Stream.of("name", "nominalQuota", "borrowingLimit", "lendingLimit")
                  .map(field -> resource.path(field).asText("") + " ")
                  .collect(Collectors.joining()),
              String::concat);
        } else if (quotas.containsKey(name)) {
          unmodelled.put("separate quotas for several kinds of GPU in one flavor", "");
          paths.remove(name);
          quotas.merge(name, quota(name, resource), QueueFiles::sum);
        } else {
          paths.put(name, path);
          quotas.put(name, quota(name, resource));
        }
      }
    }
    return new QuotaHolder(
        object.at("/metadata/name").asText(),
        cohort,
        List.copyOf(quotas.values()),
        new TreeMap<>(),
        unmodelled,
        paths);
  }

  /** The pointers to the elements of an array. */
  private static Stream<String> elements(JsonNode object, String array) {
    return IntStream.range(0, object.at(array).size()).mapToObj(index -> array + "/" + index);
  }

  /**
   * Fair sharing is turned on in Kueue's own configuration, and shows in the queues only by a
   * weight or a share.
   */
  private static NavigableMap<String, String> unmodelled(JsonNode object) {
    NavigableMap<String, String> unmodelled = new TreeMap<>();
    UNMODELLED.forEach(
        (path, words) -> {
          JsonNode value = object.at(path);
          if (value.isContainerNode()
              ? !value.isEmpty()
              : !value.asText("").matches("|None|NoAdmissionFairSharing")) {
            unmodelled.put(words, value.toString());
          }
        });
    if (!object.at("/spec/fairSharing").isEmpty() || !object.at("/status/fairSharing").isEmpty()) {
      unmodelled.put(FAIR_SHARING, object.at("/spec/fairSharing/weight").asText("1"));
    }
    return unmodelled;
  }

  private static QuotaHolder.FlavorQuota quota(String flavor, JsonNode resource) {
    return new QuotaHolder.FlavorQuota(
        flavor,
        Quantities.thousandths(resource.path("nominalQuota").asText()),
        limit(resource, "borrowingLimit"),
        limit(resource, "lendingLimit"));
  }

  private static @Nullable Long limit(JsonNode resource, String field) {
    return resource.hasNonNull(field)
        ? Quantities.thousandths(resource.path(field).asText())
        : null;
  }

  private static QuotaHolder.FlavorQuota sum(
      QuotaHolder.FlavorQuota one, QuotaHolder.FlavorQuota other) {
    return new QuotaHolder.FlavorQuota(
        one.flavor(),
        one.nominal() + other.nominal(),
        one.borrowingLimit() == null || other.borrowingLimit() == null
            ? null
            : one.borrowingLimit() + other.borrowingLimit(),
        Objects.requireNonNullElse(one.lendingLimit(), one.nominal())
            + Objects.requireNonNullElse(other.lendingLimit(), other.nominal()));
  }
}
