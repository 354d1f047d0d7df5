package dev.headroom.data.store;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What {@code manifest.json} holds: all that is needed to read a folder, to reuse its stages, and
 * to know which files are Headroom's.
 *
 * @param formatVersion the layout of the folder
 * @param productVersion the release that last wrote to it
 * @param inputs the files that the run read; empty for the built-in sample
 * @param site what the folder was told about the cluster; an empty object if nothing
 * @param stages the finished stages by name, each after those that it needs
 */
public record Manifest(
    int formatVersion,
    String productVersion,
    List<Input> inputs,
    JsonNode site,
    Map<String, Stage> stages) {
  public static final int FORMAT_VERSION = 3;

  /**
   * One file that a run read.
   *
   * @param name as the user knows it, for messages and tables
   * @param location its absolute address
   * @param named true where the user named this file itself, false where it lay in a folder
   * @param folder the address of the folder that the user named; empty where it was the file itself
   */
  public record Input(
      String name, String location, boolean named, String folder, long bytes, String sha256) {}

  /**
   * One finished stage.
   *
   * @param key a digest of all that its tables depend on
   * @param after the stages whose tables it read
   * @param options the stage's record of options, defaults and seeds included
   * @param rows the row count of each table
   * @param files what it wrote, relative to the folder
   * @param checksums the CRC-32C of each of those
   */
  public record Stage(
      String key,
      List<String> after,
      JsonNode options,
      Map<String, Long> rows,
      List<String> files,
      Map<String, String> checksums) {
    /** The key of a stage that an earlier release made by a method which has since been dropped. */
    private static final String OUTDATED = "outdated";

    /** Its files stay, and its figures are not to be shown again. */
    @JsonIgnore
    public boolean isOutdated() {
      return key.equals(OUTDATED);
    }

    /** This stage with more tables, and the files that these checksums are of. */
    Stage plus(Map<String, Long> moreRows, Map<String, String> moreChecksums) {
      Map<String, Long> allRows = new TreeMap<>(rows);
      allRows.putAll(moreRows);
      Map<String, String> allChecksums = new TreeMap<>(checksums);
      allChecksums.putAll(moreChecksums);
      return new Stage(
          key,
          after,
          options,
          allRows,
          Stream.concat(files.stream(), moreChecksums.keySet().stream()).sorted().toList(),
          allChecksums);
    }
  }

  static Manifest empty() {
    return new Manifest(
        FORMAT_VERSION,
        Build.version(),
        List.of(),
        JsonNodeFactory.instance.objectNode(),
        Map.of());
  }

  /**
   * This manifest with a stage replaced. The stages that were built on the old one go, unless it is
   * only repaired.
   */
  Manifest with(String name, Stage stage, List<Input> newInputs) {
    Stage old = stages.get(name);
    if (old != null && old.key().equals(stage.key())) {
      Map<String, Stage> repaired = new LinkedHashMap<>(stages);
      repaired.put(name, stage);
      return new Manifest(formatVersion, Build.version(), newInputs, site, repaired);
    }
    Set<String> outdated = new HashSet<>(Set.of(name));
    Map<String, Stage> kept = new LinkedHashMap<>();
    stages.forEach(
        (other, finished) -> {
          if (other.equals(name) || !Collections.disjoint(finished.after(), outdated)) {
            outdated.add(other);
          } else {
            kept.put(other, finished);
          }
        });
    kept.put(name, stage);
    return new Manifest(formatVersion, Build.version(), newInputs, site, kept);
  }

  /** The options of a stage; a missing node if it has not run. */
  public JsonNode options(String stage) {
    return Optional.ofNullable(stages.get(stage))
        .map(Stage::options)
        .orElse(MissingNode.getInstance());
  }

  /**
   * This manifest in the current format, given each stage's options in that format and the stages
   * that are outdated.
   */
  public Manifest upgraded(
      Function<String, JsonNode> optionsOfStage, Predicate<String> isOutdated) {
    Map<String, Stage> upgraded = new LinkedHashMap<>();
    stages.forEach(
        (name, old) ->
            upgraded.put(
                name,
                new Stage(
                    isOutdated.test(name) ? Stage.OUTDATED : old.key(),
                    old.after(),
                    optionsOfStage.apply(name),
                    old.rows(),
                    old.files(),
                    old.checksums())));
    return new Manifest(FORMAT_VERSION, productVersion, inputs, site, upgraded);
  }

  Manifest withSite(JsonNode otherSite) {
    return new Manifest(formatVersion, productVersion, inputs, otherSite, stages);
  }

  /** The CRC-32C of a file; empty if it is not one of Headroom's, or an older release kept none. */
  Optional<String> checksum(String file) {
    return stages.values().stream()
        .map(stage -> stage.checksums().get(file))
        .filter(Objects::nonNull)
        .findFirst();
  }

  /** The files of all stages, in order of name. */
  public Set<String> files() {
    return stages.values().stream()
        .flatMap(stage -> stage.files().stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
