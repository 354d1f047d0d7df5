package dev.headroom.bridge.site;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.evidence.DowntimeRow;
import dev.headroom.analysis.evidence.InferredOutageRow;
import dev.headroom.ingest.change.MoreNodes;
import dev.headroom.simulation.site.Machines;
import dev.headroom.simulation.site.SiteRules;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Puts a site's downtime, stated or inferred, on the nodes of one replay. Where the replay has none
 * of the site's, only outages of all nodes count.
 */
final class Downtimes {
  /** Of all nodes, and of some. */
  final List<SiteRules.Outage> whole = new ArrayList<>();

  final List<Machines.Downtime> partial = new ArrayList<>();

  private final ReplayedSite site;

  /** By their numbers. A node that was added goes down with the one that it is a copy of. */
  private final List<String> names;

  Downtimes(ReplayedSite site) {
    this.site = site;
    SiteModel model = site.model();
    names =
        site.hasNodes()
            ? site.nodes().stream().map(node -> MoreNodes.original(node.listed().name())).toList()
            : site.pools().stream().flatMap(model::namesOfNodes).map(MoreNodes::original).toList();
    if (!site.keepsHolds()) {
      return;
    }
    model.downtime().forEach(this::addStated);
    for (InferredOutageRow row : model.evidence().outages()) {
      SiteRules.Outage when =
          new SiteRules.Outage(
              Math.min(row.drainFromMs() + 1, row.fromMs()), row.fromMs(), row.toMs());
      if (site.hasNodes()) {
        add(those(node -> site.nodes().get(node).pools().contains(row.pool())), when, true);
      } else if (site.pools().contains(row.pool())) {
        whole.add(when);
      }
    }
  }

  /** What jobs without GPUs took of the nodes. */
  List<Machines.Load> loads() {
    Map<String, Integer> numbers = new HashMap<>();
    site.nodes().forEach(node -> numbers.put(node.listed().name(), numbers.size()));
    return site.model().evidence().withoutGpus().stream()
        .filter(load -> numbers.containsKey(load.node()))
        .map(
            load ->
                new Machines.Load(
                    requireNonNull(numbers.get(load.node())),
                    load.fromMs(),
                    load.toMs(),
                    load.cpus(),
                    load.memoryMb()))
        .toList();
  }

  /**
   * What has not ended when the log does is taken to end then, since a job would otherwise wait for
   * good.
   */
  private void addStated(DowntimeRow row) {
    Set<String> out = Set.copyOf(List.of(row.nodes().split(",")));
    long last = site.model().evidence().lastMs();
    long to =
        row.toMs() == null || row.fromMs() < last
            ? Math.min(Objects.requireNonNullElse(row.toMs(), last), last)
            : row.toMs();
    boolean isReservation = row.reservation() != null;
    long announced =
        !isReservation
            ? row.fromMs()
            : row.announcedMs() == null
                ? Long.MIN_VALUE
                : Math.min(row.announcedMs() + 1, row.fromMs());
    if (to > row.fromMs()) {

      add(
          those(node -> out.contains(names.get(node))),
          new SiteRules.Outage(announced, row.fromMs(), to),
          isReservation);
    }
  }

  private void add(BitSet nodes, SiteRules.Outage when, boolean foreseen) {
    if (!nodes.isEmpty() && nodes.cardinality() == names.size()) {
      whole.add(when);
    } else if (!nodes.isEmpty() && site.hasNodes()) {
      partial.add(new Machines.Downtime(nodes, when, foreseen));
    }
  }

  private BitSet those(IntPredicate wanted) {
    BitSet nodes = new BitSet();
    IntStream.range(0, names.size()).filter(wanted).forEach(nodes::set);
    return nodes;
  }
}
