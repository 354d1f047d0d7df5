package dev.headroom.bridge.advise;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.headroom.ingest.kueue.QuotaHolder;
import dev.headroom.ingest.tables.JobRow;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A change to one field of a ClusterQueue, with the {@code kubectl patch} that makes it. The steps
 * have no summary yet.
 */
final class QueuePatch {

  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private QueuePatch() {}

  /** Takes amounts in thousandths of a GPU, and null to remove a limit. */
  static Step ofQuota(
      QuotaHolder queue,
      QuotaHolder.FlavorQuota quota,
      String field,
      long before,
      @Nullable Long after) {
    return Step.of(
        Step.setting(
            queue.name() + "." + quota.flavor() + "." + field,
            after == null ? "" : quantity(after)),
        "",
        quotaPatch(queue, quota.flavor(), field, after),
        quotaPatch(queue, quota.flavor(), field, before));
  }

  /** Takes one of {@link QuotaHolder#SETTINGS}. */
  static Step ofSetting(QuotaHolder queue, String key, String value) {
    String pointer = "/spec/" + key.replace('.', '/');
    return Step.of(
        Step.setting(queue.name() + "." + key, value),
        "",
        mergePatch(queue, pointer, value),
        mergePatch(queue, pointer, queue.setting(key)));
  }

  /** Takes a queue that is in none. */
  static Step ofCohort(QuotaHolder queue, String cohort) {
    String pointer = queue.paths().getOrDefault(QuotaHolder.COHORT, "/spec/cohortName");
    return Step.of(
        Step.setting(queue.name() + "." + QuotaHolder.COHORT, cohort),
        "",
        mergePatch(queue, pointer, cohort),
        mergePatch(queue, pointer, null));
  }

  /**
   * Quotas are found by their position, so the patch fails if another flavor stands there by now.
   */
  private static Lines quotaPatch(
      QuotaHolder queue, String flavor, String field, @Nullable Long amount) {
    String quota = requireNonNull(queue.paths().get(flavor));
    ArrayNode patch = JSON.arrayNode();
    patch
        .addObject()
        .put("op", "test")
        .put("path", StringUtils.substringBefore(quota, "/resources/") + "/name")
        .put("value", flavor);
    ObjectNode change =
        patch
            .addObject()
            .put("op", amount == null ? "remove" : "add")
            .put("path", quota + "/" + field);
    if (amount != null) {
      change.put("value", quantity(amount));
    }
    return kubectl(queue, "json", patch);
  }

  private static Lines mergePatch(QuotaHolder queue, String pointer, @Nullable String value) {
    JsonPointer field = JsonPointer.compile(pointer);
    ObjectNode patch = JSON.objectNode();
    patch.withObject(field.head()).put(field.last().getMatchingProperty(), value);
    return kubectl(queue, "merge", patch);
  }

  private static Lines kubectl(QuotaHolder queue, String type, JsonNode patch) {
    return Lines.command(
        "kubectl",
        "patch",
        "clusterqueue/" + queue.name(),
        "--type=" + type,
        "-p",
        patch.toString());
  }

  private static String quantity(long thousandths) {
    return thousandths % JobRow.MILLI == 0
        ? String.valueOf(thousandths / JobRow.MILLI)
        : thousandths + "m";
  }
}
