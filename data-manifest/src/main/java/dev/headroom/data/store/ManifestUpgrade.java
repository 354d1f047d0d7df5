package dev.headroom.data.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Fills in what the manifest of an earlier release lacks. */
final class ManifestUpgrade {
  private ManifestUpgrade() {}

  static void apply(JsonNode manifest) {
    if (manifest instanceof ObjectNode fields && !fields.has("site")) {
      fields.putObject("site");
    }
    for (JsonNode stage : manifest.path("stages")) {
      if (stage instanceof ObjectNode fields && !fields.has("checksums")) {
        fields.putObject("checksums");
      }
    }
    for (JsonNode input : manifest.path("inputs")) {
      if (input instanceof ObjectNode fields && !fields.has("folder")) {
        // The folder that the user named is unknown, and the file's own is the nearest to it.
        fields.put(
            "folder",
            fields.path("named").asBoolean()
                ? ""
                : fields.path("location").asText().replaceFirst("/[^/]*$", ""));
      }
    }
  }
}
