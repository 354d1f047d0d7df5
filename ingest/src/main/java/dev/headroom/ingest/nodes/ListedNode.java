package dev.headroom.ingest.nodes;

import dev.headroom.ingest.tables.Resource;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A node as a file lists it.
 *
 * @param pools the pools or partitions that it serves; none if the file does not say
 * @param type empty if the file does not say
 * @param speed null if the file does not say
 */
public record ListedNode(
    String name, List<String> pools, int gpus, String type, @Nullable Double speed) {
  /** A node's entry in Slurm's Gres, such as {@code gpu:a100:8(S:0-1)} or {@code gpu:8}. */
  private static final Pattern GPU_GRES =
      Pattern.compile(
          "(?:^|,)gpu(?::(?!\\d+(?:[,(]|$))([^:,(]+))?(?::no_consume)?(?::(\\d{1,6}))?(?=[,(]|$)");

  /** A node from Slurm, whose size is its GPUs or its processors. */
  static ListedNode ofSlurm(
      String name, List<String> pools, String gres, int processors, Resource resource) {
    List<MatchResult> entries = GPU_GRES.matcher(gres).results().toList();
    return resource == Resource.CPU
        ? new ListedNode(name, pools, processors, "", null)
        : new ListedNode(
            name,
            pools,
            entries.stream()
                .mapToInt(
                    entry -> Integer.parseInt(Objects.requireNonNullElse(entry.group(2), "1")))
                .sum(),
            entries.stream()
                .map(entry -> entry.group(1))
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.joining("+")),
            null);
  }

  ListedNode in(List<String> otherPools) {
    return new ListedNode(name, otherPools, gpus, type, speed);
  }
}
