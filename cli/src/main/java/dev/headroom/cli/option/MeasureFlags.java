package dev.headroom.cli.option;

import dev.headroom.data.user.Flags;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SitePart;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the log does not say about its pools. */
@Heading("Capacities and nodes")
public final class MeasureFlags {

  @Option(
      names = Flags.CAPACITY,
      paramLabel = "POOL=N|FILE",
      description =
          "States a pool's GPUs. A CSV file (pool,gpus,partitions) states many, and can merge"
              + " partitions.")
  List<String> capacities = new ArrayList<>();

  @Mixin NodeFlags nodes = new NodeFlags();

  @Option(
      names = "--forget",
      paramLabel = "NAME",
      split = ",",
      description =
          "Takes back what the folder remembers: capacity, nodes, node-size, speed, slurm-conf,"
              + " policy, partitions, limits, downtime or window.")
  List<SitePart> forgotten = new ArrayList<>();

  public Set<SitePart> forgotten() {
    return Set.copyOf(forgotten);
  }

  public Site stated() {
    return new Site(Site.Capacities.of(capacities), nodes.stated(), Site.Scheduler.UNKNOWN);
  }
}
