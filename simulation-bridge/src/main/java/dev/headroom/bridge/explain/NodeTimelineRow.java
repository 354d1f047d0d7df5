package dev.headroom.bridge.explain;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Millis;
import dev.headroom.data.table.Table;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.nodes.NodeAllocation;
import dev.headroom.simulation.nodes.NodeLayout;
import dev.headroom.simulation.workload.Schedule;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row of the node_timeline table. */
public record NodeTimelineRow(
    @Doc("The policy, or the baseline.") String policy,
    @Doc("The node.") String node,
    @Doc(value = "Its size.", unit = "GPUs") long nodeGpus,
    @Doc("The first of some neighbouring GPUs of it, from 0.") long firstGpu,
    @Doc(value = "How many they are.", unit = "GPUs") long gpus,
    @Doc("The job that holds them.") String jobId,
    @Doc("Its model.") @Nullable String model,
    @Doc("What it does.") Phase phase,
    @Doc(value = "From when, on the log's clock.", unit = "s") double fromS,
    @Doc(value = "Until when.", unit = "s") double toS)
    implements Serializable {
  public static final Table<NodeTimelineRow> TABLE =
      Table.of(
          "node_timeline",
          NodeTimelineRow.class,
          "An explanation on nodes: the phases around the loss, on up to 16 nodes with the job's"
              + " own among them, with every job that ran on them.");

  private static final int MOST_NODES = 16;
  private static final int MOST_RUNS = 3_000;

  /** What a job does with its GPUs. */
  public enum Phase {
    LOAD,
    COMPUTE,
    DRAIN
  }

  /**
   * The nodes to show: those that the job ran on in either replay, and then the first of the
   * others.
   */
  static Set<Integer> shownNodes(List<FullSchedule> records, int followed) {
    Stream<Integer> own =
        records.stream()
            .flatMap(record -> record.runs().stream())
            .filter(run -> run.job() == followed && run.place() != null)
            .flatMap(run -> requireNonNull(run.place()).needs().keySet().stream());
    return Stream.concat(own, IntStream.range(0, MOST_NODES).boxed())
        .distinct()
        .limit(MOST_NODES)
        .collect(Collectors.toSet());
  }

  /** Where a period has to end, so that no more runs than a page can draw begin in it. */
  static long end(List<FullSchedule> records, Set<Integer> shown, long from, long to) {
    return records.stream()
        .mapToLong(
            record ->
                runs(record, shown, from, to)
                    .mapToLong(Schedule.Run::start)
                    .filter(start -> start > from)
                    .sorted()
                    .skip(MOST_RUNS)
                    .findFirst()
                    .orElse(to))
        .min()
        .orElse(to);
  }

  private static Stream<Schedule.Run> runs(
      FullSchedule record, Set<Integer> shown, long from, long to) {
    return record.runs().stream()
        .filter(
            run ->
                run.start() < to
                    && run.end() > from
                    && run.place() != null
                    && !Collections.disjoint(shown, run.place().needs().keySet()));
  }

  /** Every run on some nodes, cut to a period. */
  static List<NodeTimelineRow> of(
      String policy, FullSchedule record, Set<Integer> shown, long from, long to) {
    if (record.nodes().isEmpty()) {
      return List.of();
    }
    NodeLayout layout = new NodeLayout(record.nodes());
    List<NodeTimelineRow> rows = new ArrayList<>();
    runs(record, shown, from, to)
        .forEach(run -> addRuns(policy, record, layout, shown, run, from, to, rows));
    rows.sort(
        Comparator.comparing(
                NodeTimelineRow::node,
                Comparator.comparingInt(record.nodes().stream().map(Node::name).toList()::indexOf))
            .thenComparingDouble(NodeTimelineRow::fromS));
    return rows;
  }

  private static void addRuns(
      String policy,
      FullSchedule record,
      NodeLayout layout,
      Set<Integer> shown,
      Schedule.Run run,
      long from,
      long to,
      List<NodeTimelineRow> rows) {
    NodeAllocation allocation = requireNonNull(run.place()).allocation();
    int[] gpus = allocation.gpus();
    ReplayJob job = record.job(run.job());
    long loaded = allocation.start() + allocation.loadedBy(run.end());
    long[] edges =
        LongStream.of(
                allocation.start(), loaded, loaded + allocation.computedBy(run.end()), run.end())
            .map(edge -> Math.max(from, Math.min(to, edge)))
            .toArray();
    for (int first = 0, after = 1; first < gpus.length; first = after++) {
      int node = layout.nodeOf(gpus[first]);
      while (after < gpus.length
          && gpus[after] == gpus[after - 1] + 1
          && layout.nodeOf(gpus[after]) == node) {
        after++;
      }
      for (int phase = 0; phase < edges.length - 1 && shown.contains(node); phase++) {
        if (edges[phase] < edges[phase + 1]) {
          rows.add(
              new NodeTimelineRow(
                  policy,
                  layout.nodes().get(node).name(),
                  layout.size(node),
                  gpus[first] - layout.firstGpu(node),
                  after - first,
                  job.id(),
                  job.model().isEmpty() ? null : job.model(),
                  Phase.values()[phase],
                  Millis.toSeconds(edges[phase]),
                  Millis.toSeconds(edges[phase + 1])));
        }
      }
    }
  }
}
