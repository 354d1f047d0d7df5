package dev.headroom.ingest.site;

import dev.headroom.ingest.rules.Association;
import dev.headroom.ingest.rules.Downtime;
import dev.headroom.ingest.rules.Partitions;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.ingest.rules.Window;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a site lays down besides its nodes and its order of jobs.
 *
 * @param files for each part that is known, the files that it is read from
 */
public record Rules(
    SortedMap<SitePart, List<SiteFile>> files,
    Partitions partitions,
    UsageLimits limits,
    List<Downtime> downtime,
    @Nullable Window window) {
  public static final Rules NONE = unread(new TreeMap<>());

  static Rules unread(SortedMap<SitePart, List<SiteFile>> files) {
    return new Rules(files, Partitions.UNKNOWN, UsageLimits.NONE, List.of(), null);
  }

  public boolean states(SitePart part) {
    return files.containsKey(part);
  }

  /** The limits that hold on one cluster, where the listing has several. */
  public UsageLimits limitsOf(String trace) {
    return new UsageLimits(
        limits.qos(), ofCluster(limits.associations(), Association::cluster, trace));
  }

  public List<Downtime> downtimeOf(String trace) {
    return ofCluster(downtime, Downtime::cluster, trace);
  }

  Rules without(Set<SitePart> parts) {
    SortedMap<SitePart, List<SiteFile>> kept = new TreeMap<>(files);
    kept.keySet().removeAll(parts);
    return new Rules(
        kept,
        kept.containsKey(SitePart.PARTITIONS) ? partitions : Partitions.UNKNOWN,
        kept.containsKey(SitePart.LIMITS) ? limits : UsageLimits.NONE,
        kept.containsKey(SitePart.DOWNTIME) ? downtime : List.of(),
        kept.containsKey(SitePart.WINDOW) ? window : null);
  }

  /** A trace is named for its cluster only where the log has that column. */
  private <T> List<T> ofCluster(List<T> rows, Function<T, String> cluster, String trace) {
    Set<String> listed = rows.stream().map(cluster).collect(Collectors.toSet());
    String meant = listed.contains(trace) ? trace : partitions.cluster();
    return meant.isEmpty() && listed.size() == 1
        ? rows
        : rows.stream()
            .filter(
                row -> cluster.apply(row).isEmpty() || cluster.apply(row).equalsIgnoreCase(meant))
            .toList();
  }
}
