package dev.headroom.ingest.site;

import dev.headroom.data.user.Flags;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PoolKey;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Refuses a site that contradicts itself or the log. */
public final class SiteChecks {
  private static final String ONE_OF_THEM =
      ". Leave one of them out or, if an earlier command or a folder gave it, take it back with"
          + " --forget.";

  private SiteChecks() {}

  public static void require(SitePools site) {
    Map<String, Integer> sizes = site.site().nodes().sizes();
    PoolKey.requireKnown(
        Flags.NODE_SIZE,
        sizes.keySet().stream().filter(name -> !name.equals(Site.Nodes.EVERY_POOL)).toList(),
        site.pools());
    requireSomePool(site);
    requireKnownTypes(site);
    Map<String, Long> capacities = site.statedCapacities();
    for (PoolKey pool : site.pools()) {
      long gpus = site.gpus(pool);
      if (gpus > 0
          && pool.lookUp(capacities).filter(stated -> stated != gpus * JobRow.MILLI).isPresent()) {
        throw new UserError(
            (site.site().wasFound(site.site().nodes().file())
                    ? site.site().nodes().file()
                    : Flags.NODES)
                + " gives the pool "
                + Words.quote(pool.pool())
                + " "
                + Words.count(gpus, "GPU")
                + ", and --capacity another number"
                + ONE_OF_THEM);
      }
      if (gpus > 0 && pool.lookUpByAnyName(sizes).isPresent()) {
        throw new UserError(
            "Both --nodes and --node-size give the nodes of the pool "
                + Words.quote(pool.pool())
                + ONE_OF_THEM);
      }
    }
  }

  private static void requireSomePool(SitePools site) {
    if (!site.listed().isEmpty()
        && !site.site().wasFound(site.site().nodes().file())
        && site.pools().stream().allMatch(pool -> site.nodes(pool).isEmpty())) {
      List<String> names = site.namedPools();
      throw new UserError(
          Flags.NODES
              + (names.isEmpty()
                  ? " does not say which pool each node is in"
                  : " names the pools " + Words.some(names, 10) + ", which the log does not have")
              + ". The log's pools are: "
              + Words.some(site.pools().stream().map(PoolKey::pool).toList(), 20)
              + ".");
    }
  }

  /** A pool that is cut into equal nodes can be named as their type. */
  private static void requireKnownTypes(SitePools site) {
    Site.Nodes nodes = site.site().nodes();
    List<String> types =
        Stream.concat(
                site.listed().stream().flatMap(ListedNode::types),
                nodes.sizes().isEmpty() ? Stream.empty() : site.pools().stream().map(PoolKey::pool))
            .distinct()
            .toList();
    for (String type : nodes.speeds().keySet()) {
      if (types.stream().noneMatch(type::equalsIgnoreCase)) {
        throw UserError.invalid(
            Flags.SPEED,
            Words.quote(type),
            types.isEmpty()
                ? "no node has a type; --nodes gives them"
                : "a type of the nodes: " + Words.some(types, 20));
      }
    }
  }
}
