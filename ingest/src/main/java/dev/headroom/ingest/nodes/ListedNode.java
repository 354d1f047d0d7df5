package dev.headroom.ingest.nodes;

import dev.headroom.ingest.slurm.Gres;
import dev.headroom.ingest.tables.Resource;
import java.util.List;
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
  /** A node from Slurm, whose size is its GPUs or its processors. */
  static ListedNode ofSlurm(
      String name, List<String> pools, Gres gres, int processors, Resource resource) {
    return resource == Resource.CPU
        ? new ListedNode(name, pools, processors, "", null)
        : new ListedNode(name, pools, gres.gpus(), gres.type(), null);
  }

  ListedNode in(List<String> otherPools) {
    return new ListedNode(name, otherPools, gpus, type, speed);
  }
}
