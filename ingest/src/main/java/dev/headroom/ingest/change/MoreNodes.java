package dev.headroom.ingest.change;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.site.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Adds nodes to a site. */
public final class MoreNodes {
  private MoreNodes() {}

  /** So many copies of the last node of a type, in its partitions. They come right after it. */
  public static Site add(Site site, int count, String typedType) {
    Site.Nodes today = site.nodes();
    if (today.listed().isEmpty()) {
      throw new UserError(
          "The site's nodes are not known. Put what 'scontrol show node' prints beside the log, or"
              + " try --gpus.");
    }
    List<String> types = today.listed().stream().map(MoreNodes::type).toList();
    int last =
        types.lastIndexOf(
            Names.among(types.stream().distinct().toList(), typedType, "type of node"));
    ListedNode like = today.listed().get(last);
    List<ListedNode> nodes = new ArrayList<>(today.listed());
    nodes.addAll(last + 1, copies(like, count, today.listed().size()));
    return site.with(
        new Site.Nodes(
            today.file(),
            nodes,
            today.sizes(),
            today.speeds(),
            today.allCpus() + (long) count * like.cpus(),
            today.allNodes() + count));
  }

  /** Nodes of no stated type go by the name that Slurm has for any GPU. */
  public static String type(ListedNode node) {
    return node.type().isEmpty() ? "gpu" : node.type();
  }

  /** Takes how many nodes there are already, which keeps the names apart. */
  public static List<ListedNode> copies(ListedNode like, int count, int present) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(index -> like.named(original(like.name()) + "+" + (present + index)))
        .toList();
  }

  /** The name of the node that one is a copy of; or else its own. */
  public static String original(String name) {
    return name.replaceFirst("\\+\\d+$", "");
  }
}
