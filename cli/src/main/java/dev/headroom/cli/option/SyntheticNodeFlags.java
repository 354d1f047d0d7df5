package dev.headroom.cli.option;

import dev.headroom.bridge.replay.PoolHardware;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SiteChecks;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.site.SiteReader;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.nodes.NodeLayout;
import dev.headroom.simulation.workload.Scheduler;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The hardware of a pool that has no log. */
@Heading("Jobs on nodes")
public final class SyntheticNodeFlags {
  /** Stands for the pool, whose name a file of nodes may have. */
  private static final PoolKey POOL = new PoolKey("", LogRecord.ONLY_POOL);

  @Mixin NodeFlags nodes = new NodeFlags();
  @Mixin HardwareFlags rules = new HardwareFlags();

  @Option(
      names = "--models",
      paramLabel = "N",
      defaultValue = "0",
      description =
          "How many models the jobs have, each as often. Default: none, so that every start loads.")
  int models;

  /**
   * All nodes of the file, or the pool cut into equal ones; none if neither is given. Takes the
   * value of --gpus.
   */
  public List<Node> nodes(int gpus, GivenOptions given, Consumer<String> warn) throws IOException {
    Site.Nodes options = nodes.stated();
    if (options.file() == null && !given.has("--gpus")) {
      throw new UserError(
          "Missing required option: '--gpus=N'. It can be left out only with --nodes.");
    }
    Converters.require("--gpus", gpus, gpus >= 1 || !given.has("--gpus"), "1 or more");
    Site site =
        new SiteReader(Resource.GPU, warn)
            .read(new Site(Site.Capacities.NONE, options, Site.Scheduler.UNKNOWN));
    HardwareFlags.requireNodes(given, options.areStated());
    SitePools stated = new SitePools(site, List.of(POOL));
    SiteChecks.require(stated);
    List<Node> found = stated.rows(POOL, gpus).stream().map(PoolHardware::node).toList();
    long sum = found.stream().mapToLong(Node::gpus).sum();
    if (!found.isEmpty() && ((given.has("--gpus") && sum != gpus) || sum > NodeLayout.MOST_GPUS)) {
      throw UserError.invalid(
          "--gpus",
          gpus,
          "the "
              + Words.count(sum)
              + " that the nodes have, and at most "
              + Words.count(NodeLayout.MOST_GPUS));
    }
    return found;
  }

  /** A time without a unit counts mean durations. */
  public Scheduler onto(Scheduler scheduler, List<Node> stated) {
    Converters.require("--models", models, models >= 0, "0 or more");
    Hardware hardware =
        new Hardware(
            stated,
            rules.rules(List.of(scheduler.policy()), scheduler.scale().meanDurationSeconds()));
    return new Scheduler(
        scheduler.policy(),
        scheduler.restartCost(),
        scheduler.estimateError(),
        scheduler.scale().on(hardware, models));
  }
}
