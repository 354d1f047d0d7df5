package dev.headroom.ingest.kueue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * A ResourceFlavor, as far as it decides which pods can have it.
 *
 * @param labels of its nodes
 * @param taints those that keep a pod out unless it tolerates them
 */
public record Flavor(NavigableMap<String, String> labels, List<Taint> taints)
    implements Serializable {

  private static final String REQUIRED =
      "/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms";

  /** One taint of its nodes. */
  public record Taint(String key, String value, String effect) implements Serializable {
    boolean isTolerated(JsonNode tolerations) {
      return elements(tolerations)
          .anyMatch(
              toleration ->
                  isOrIsEmpty(toleration.path("effect"), effect)
                      && isOrIsEmpty(toleration.path("key"), key)
                      && (toleration.path("operator").asText().equals("Exists")
                          || toleration.path("value").asText().equals(value)));
    }
  }

  static Flavor of(JsonNode spec) {
    NavigableMap<String, String> labels = new TreeMap<>();
    spec.path("nodeLabels")
        .fieldNames()
        .forEachRemaining(key -> labels.put(key, spec.path("nodeLabels").path(key).asText()));
    return new Flavor(
        labels,
        elements(spec.path("nodeTaints"))
            .map(
                taint ->
                    new Taint(
                        taint.path("key").asText(),
                        taint.path("value").asText(),
                        taint.path("effect").asText()))
            .filter(
                taint ->
                    !taint.effect.equals("PreferNoSchedule")
                        && !taint.isTolerated(spec.path("tolerations")))
            .toList());
  }

  /** The part of a pod's spec that {@link #suits} reads; empty if it has none. */
  public static String wishesOf(JsonNode pod) {
    ObjectNode wishes = JsonNodeFactory.instance.objectNode();
    Map.of(
            "selector",
            pod.path("nodeSelector"),
            "terms",
            pod.at(REQUIRED),
            "tolerations",
            pod.path("tolerations"))
        .entrySet()
        .stream()
        .filter(part -> !part.getValue().isEmpty())
        .sorted(Map.Entry.comparingByKey())
        .forEach(part -> wishes.set(part.getKey(), part.getValue()));
    return wishes.isEmpty() ? "" : wishes.toString();
  }

  /** A label that the flavor does not have says nothing against it. */
  public boolean suits(JsonNode wishes) {
    JsonNode terms = wishes.path("terms");
    return taints.stream().allMatch(taint -> taint.isTolerated(wishes.path("tolerations")))
        && labels.entrySet().stream()
            .allMatch(
                label ->
                    wishes
                        .path("selector")
                        .path(label.getKey())
                        .asText(label.getValue())
                        .equals(label.getValue()))
        && (terms.isEmpty()
            || elements(terms)
                .anyMatch(term -> elements(term.path("matchExpressions")).allMatch(this::meets)));
  }

  /** Those of an array; none if it is missing. */
  public static Stream<JsonNode> elements(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false);
  }

  private boolean meets(JsonNode expression) {
    String label = labels.get(expression.path("key").asText());
    boolean isListed =
        elements(expression.path("values")).anyMatch(value -> value.asText().equals(label));
    return label == null
        || switch (expression.path("operator").asText()) {
          case "In" -> isListed;
          case "NotIn" -> !isListed;
          case "DoesNotExist" -> false;
          case "Gt" -> NumberUtils.toLong(label) > expression.path("values").path(0).asLong();
          case "Lt" -> NumberUtils.toLong(label) < expression.path("values").path(0).asLong();
          default -> true;
        };
  }

  private static boolean isOrIsEmpty(JsonNode text, String wanted) {
    return text.asText().isEmpty() || text.asText().equals(wanted);
  }
}
