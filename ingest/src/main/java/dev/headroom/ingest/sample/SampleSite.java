package dev.headroom.ingest.sample;

import dev.headroom.ingest.kueue.KueueQueues;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.rules.Limit;
import dev.headroom.ingest.rules.Partition;
import dev.headroom.ingest.rules.Partitions;
import dev.headroom.ingest.rules.Qos;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.ingest.site.Rules;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SiteFile;
import dev.headroom.ingest.site.SiteFiles;
import dev.headroom.ingest.site.SitePart;
import dev.headroom.ingest.slurm.SlurmScheduling;
import dev.headroom.ingest.tables.JobRow;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The sample's small Slurm site: eight nodes, on which users who submit sweeps wait at a limit, and
 * large jobs are passed over.
 */
public final class SampleSite {

  static final String CLUSTER = "synthetic-site";
  static final String PARTITION = "cluster";
  static final int NODES = 8;
  static final int NODE_GPUS = 8;
  static final int GPUS_A_USER = 16;

  /** No such files exist, so the site stands as one whose files are gone. */
  private static final SiteFile CONF =
      new SiteFile(SiteFile.Kind.SLURM_CONF, "/built-in-sample/slurm.conf");

  private static final SiteFile QOS = new SiteFile(SiteFile.Kind.QOS, "/built-in-sample/qos.txt");

  private SampleSite() {}

  public static Site site() {
    List<ListedNode> nodes =
        IntStream.range(0, NODES)
            .mapToObj(
                node -> new ListedNode(node(node), List.of(PARTITION), NODE_GPUS, "h100", null))
            .toList();
    Partition partition =
        new Partition(
            PARTITION,
            nodes.stream().map(ListedNode::name).toList(),
            1,
            "",
            "",
            1,
            Partition.Billing.BY_CPUS);
    Limit limit =
        new Limit(Limit.Per.USER, Limit.Counted.GPUS, "", false, GPUS_A_USER * JobRow.MILLI);
    Map<String, String> stated =
        new TreeMap<>(
            Map.of(
                "ClusterName",
                CLUSTER,
                "AccountingStorageType",
                "accounting_storage/slurmdbd",
                "AccountingStorageEnforce",
                "limits",
                "PriorityType",
                "priority/multifactor"));
    return new Site(
        Site.Capacities.NONE,
        new Site.Nodes(CONF.address(), nodes, Map.of(), Map.of(), 0, NODES),
        new Site.Scheduler(CONF.address(), new SlurmScheduling(Map.of(), List.of(), stated), null),
        new Rules(
            new TreeMap<>(
                Map.of(SitePart.PARTITIONS, List.of(CONF), SitePart.LIMITS, List.of(QOS))),
            new Partitions(
                CLUSTER,
                Partitions.PreemptBy.NOTHING,
                "",
                Partitions.USUAL_REQUEUE_SECONDS,
                List.of(partition)),
            new UsageLimits(
                List.of(new Qos("normal", List.of(), "", false, 0, List.of(limit))), List.of()),
            List.of(),
            null,
            KueueQueues.NONE),
        new SiteFiles(List.of(CONF, QOS)));
  }

  /** Whether a site was made from this one. */
  public static boolean isIn(Site site) {
    return site.wasFound(CONF.address());
  }

  static String node(int index) {
    return "node" + (index + 1);
  }
}
