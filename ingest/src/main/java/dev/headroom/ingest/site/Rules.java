package dev.headroom.ingest.site;

import dev.headroom.ingest.kueue.KueueQueues;
import dev.headroom.ingest.rules.Association;
import dev.headroom.ingest.rules.Downtime;
import dev.headroom.ingest.rules.Partitions;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.ingest.rules.Window;
import java.util.List;
import java.util.Objects;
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
    @Nullable Window window,
    KueueQueues queues) {

  /** An older manifest has no queues. */
  public Rules {
    queues = Objects.requireNonNullElse(queues, KueueQueues.NONE);
  }

  public static final Rules NONE = unread(new TreeMap<>());

  static Rules unread(SortedMap<SitePart, List<SiteFile>> files) {
    return new Rules(
        files, Partitions.UNKNOWN, UsageLimits.NONE, List.of(), null, KueueQueues.NONE);
  }

  public Rules with(Partitions other) {
    return new Rules(files, other, limits, downtime, window, queues);
  }

  public Rules with(UsageLimits other) {
    return new Rules(files, partitions, other, downtime, window, queues);
  }

  public Rules with(KueueQueues other) {
    return new Rules(files, partitions, limits, downtime, window, other);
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
        kept.containsKey(SitePart.WINDOW) ? window : null,
        kept.containsKey(SitePart.QUEUES) ? queues : KueueQueues.NONE);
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
