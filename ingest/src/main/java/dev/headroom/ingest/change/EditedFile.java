package dev.headroom.ingest.change;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.rules.Partition;
import dev.headroom.ingest.rules.Partitions;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.ingest.site.Rules;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SiteFile;
import dev.headroom.ingest.site.SiteFiles;
import dev.headroom.ingest.site.SitePart;
import dev.headroom.ingest.site.SiteReader;
import dev.headroom.ingest.slurm.SlurmConf;
import dev.headroom.ingest.slurm.SlurmScheduling;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts a file in the place of a site's own of the same kind. It wins over every file that tells of
 * the same part.
 */
public final class EditedFile {
  private EditedFile() {}

  public static Site apply(Site site, String file, SiteReader reader) throws IOException {
    if (!Location.of(file).exists() || Location.of(file).isFolder()) {
      throw new UserError("There is no such file.");
    }
    SiteFiles files = SiteFiles.among(List.of(file));
    Set<SiteFile.Kind> kinds = files.all().stream().map(SiteFile::kind).collect(Collectors.toSet());
    if (kinds.contains(SiteFile.Kind.QUEUES)) {
      return QueueChanges.apply(site, file);
    }
    if (site.rules().queues().hasAny()) {
      throw new UserError("It holds no ClusterQueue or Cohort.");
    }
    if (kinds.isEmpty() || kinds.contains(SiteFile.Kind.COLLECTION)) {
      throw new UserError(
          "It is no slurm.conf, and nothing that scontrol or 'sacctmgr -P' prints of nodes,"
              + " partitions, QOS, associations, events or reservations.");
    }
    Site read = reader.read(Site.UNKNOWN, Site.UNKNOWN, files, Set.of());
    boolean hasSettings =
        kinds.contains(SiteFile.Kind.SLURM_CONF) || kinds.contains(SiteFile.Kind.SETTINGS);
    if (hasSettings && read.scheduler().slurm() == null) {
      throw new UserError(
          "A scheduler that does not backfill is not modelled. --set bf_interval=-1 comes"
              + " nearest.");
    }
    Partitions partitions =
        partitions(site.rules().partitions(), read.rules().partitions(), hasSettings);
    Site changed =
        site.with(rules(site, read.rules(), kinds, partitions))
            .with(
                read.nodes().file() != null
                    ? nodes(site.nodes(), read.nodes())
                    : inPartitions(site.nodes(), read.rules().partitions()))
            .with(
                hasSettings
                    ? new Site.Scheduler(
                        site.scheduler().file(),
                        read.scheduler().slurm(),
                        site.scheduler().policy())
                    : site.scheduler());
    requireModelled(site, changed, file, kinds);
    return changed;
  }

  private static Rules rules(
      Site site, Rules read, Set<SiteFile.Kind> kinds, Partitions partitions) {
    Rules today = site.rules();
    SortedMap<SitePart, List<SiteFile>> files = new TreeMap<>(read.files());
    files.putAll(today.files());
    UsageLimits limits =
        new UsageLimits(
            (kinds.contains(SiteFile.Kind.QOS) ? read : today).limits().qos(),
            (kinds.contains(SiteFile.Kind.ASSOCIATIONS) ? read : today).limits().associations());
    SlurmScheduling slurm = site.scheduler().slurm();
    return new Rules(
        files,
        partitions,
        slurm != null && SlurmConf.of(slurm.stated()).ignoresLimits()
            ? limits.unenforced()
            : limits,
        Stream.concat(
                today.downtime().stream()
                    .filter(
                        one ->
                            !kinds.contains(
                                one.isReservation()
                                    ? SiteFile.Kind.RESERVATIONS
                                    : SiteFile.Kind.EVENTS)),
                read.downtime().stream())
            .toList(),
        today.window(),
        today.queues());
  }

  private static Partitions partitions(Partitions today, Partitions read, boolean hasSettings) {
    Partitions settings = hasSettings ? read : today;
    return new Partitions(
        today.cluster(),
        settings.preemptBy(),
        settings.preemptMode(),
        settings.requeueSeconds(),
        (read.all().isEmpty() ? today : read).all());
  }

  /** What a configuration leaves to be found out at run time stays as it is today. */
  private static Site.Nodes nodes(Site.Nodes today, Site.Nodes read) {
    Map<String, ListedNode> known =
        today.listed().stream()
            .collect(Collectors.toMap(ListedNode::name, node -> node, (one, other) -> one));
    List<ListedNode> listed =
        read.listed().stream()
            .map(
                node -> {
                  ListedNode old = known.getOrDefault(node.name(), node);
                  return new ListedNode(
                      node.name(),
                      node.pools(),
                      node.gpus(),
                      node.type().isEmpty() ? old.type() : node.type(),
                      old.speed(),
                      node.cpus() == 0 ? old.cpus() : node.cpus(),
                      node.memoryMb() == 0 ? old.memoryMb() : node.memoryMb(),
                      node.weight());
                })
            .toList();
    return new Site.Nodes(
        today.file(),
        listed,
        today.sizes(),
        today.speeds(),
        read.allCpus() == 0 ? today.allCpus() : read.allCpus(),
        read.allNodes());
  }

  private static Site.Nodes inPartitions(Site.Nodes today, Partitions read) {
    if (read.all().stream().allMatch(partition -> partition.nodes().isEmpty())) {
      return today;
    }
    return new Site.Nodes(
        today.file(),
        today.listed().stream()
            .map(
                node ->
                    node.in(
                        read.all().stream()
                            .filter(partition -> partition.nodes().contains(node.name()))
                            .map(Partition::name)
                            .toList()))
            .toList(),
        today.sizes(),
        today.speeds(),
        today.allCpus(),
        today.allNodes());
  }

  /** A change that the replay cannot see must not pass for one that does nothing. */
  private static void requireModelled(
      Site today, Site changed, String file, Set<SiteFile.Kind> kinds) throws IOException {
    for (SiteFile own : today.found().all()) {
      if (kinds.contains(own.kind()) && Location.of(own.address()).exists()) {
        List<String> unseen = FileDifferences.unmodelled(own, file);
        if (!unseen.isEmpty()) {
          throw new UserError(
              "It changes "
                  + Words.some(unseen, 5)
                  + ", which is not modelled, so a replay cannot say what it would do. Leave that"
                  + " as it is today.");
        }
      }
    }
    SlurmScheduling before = today.scheduler().slurm();
    SlurmScheduling after = changed.scheduler().slurm();
    if (before != null
        && after != null
        && SlurmConf.of(before.stated()).ignoresLimits()
            != SlurmConf.of(after.stated()).ignoresLimits()) {
      throw new UserError(
          "It changes whether AccountingStorageEnforce has 'limits', which is not modelled. Change"
              + " the limits themselves.");
    }
  }
}
