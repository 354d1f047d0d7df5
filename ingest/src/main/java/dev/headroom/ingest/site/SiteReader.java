package dev.headroom.ingest.site;

import dev.headroom.data.io.Location;
import dev.headroom.ingest.nodes.NodeFile;
import dev.headroom.ingest.slurm.SlurmScheduling;
import dev.headroom.ingest.tables.Resource;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** Fills a site with what its files say. */
public record SiteReader(Resource resource, Consumer<String> warn) {
  /** Reads the files that a command names, which must exist. */
  public Site read(Site stated) throws IOException {
    return read(stated, Site.UNKNOWN);
  }

  /**
   * The same over a site that was stored. Its files are read again for as long as they are there,
   * unless the command names others.
   */
  public Site read(Site stated, Site stored) throws IOException {
    Site.Capacities capacities =
        stated.capacities().files().isEmpty()
            ? stated.capacities()
            : CapacityFile.read(stated.capacities(), resource);
    Site both = new Site(capacities, stated.nodes(), stated.scheduler()).over(stored);
    boolean hasOldCapacities =
        capacities.files().isEmpty()
            && !both.capacities().files().isEmpty()
            && allExist(both.capacities().files());
    return new Site(
        hasOldCapacities ? CapacityFile.read(both.capacities(), resource) : both.capacities(),
        nodes(both.nodes(), stated.nodes().file() != null),
        scheduler(both.scheduler(), stated.scheduler().file() != null));
  }

  private Site.Nodes nodes(Site.Nodes nodes, boolean isNamedNow) throws IOException {
    String file = nodes.file();
    return file != null && (isNamedNow || allExist(List.of(file)))
        ? new Site.Nodes(file, NodeFile.read(file, resource, warn), nodes.sizes(), nodes.speeds())
        : nodes;
  }

  /** What the policy leaves out is said once, when the configuration is named. */
  private Site.Scheduler scheduler(Site.Scheduler scheduler, boolean isNamedNow)
      throws IOException {
    String file = scheduler.file();
    if (file == null || !(isNamedNow || allExist(List.of(file)))) {
      return scheduler;
    }
    SlurmScheduling slurm = SlurmScheduling.read(file);
    if (isNamedNow) {
      slurm.remarks().forEach(warn);
    }
    return new Site.Scheduler(Location.of(file).toString(), slurm, scheduler.policy());
  }

  private static boolean allExist(List<String> files) throws IOException {
    for (String file : files) {
      if (!Location.of(file).exists()) {
        return false;
      }
    }
    return true;
  }
}
