package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.data.spark.Cluster;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;

/**
 * Runs the work of a plan on Spark. Tasks get small descriptions, and make their jobs from one
 * broadcast input.
 */
final class PlanTasks {
  /** With more tasks than cores, a slow one holds up less. */
  static final int TASKS_A_CORE = 8;

  /** Work on one item. */
  @FunctionalInterface
  interface Work<I, T> extends Serializable {
    T run(PlanInput input, I item);
  }

  /** Work that is done in one task. */
  @FunctionalInterface
  interface OneOff<T> extends Serializable {
    T run(PlanInput input);
  }

  /** One draw of the trial with this index. */
  private record Draw(int index, Trial trial, int number) implements Serializable {}

  private record Subject(int trial, String group) implements Serializable {}

  private record Gathered(int trial, JobGroup group, Tally tally) implements Serializable {}

  private record Summed(int trial, JobGroup group, Tally.Figures figures) implements Serializable {}

  private final Cluster cluster;
  private final PlanInput input;
  private final Broadcast<PlanInput> shared;

  PlanTasks(Cluster cluster, PlanInput input) {
    this.cluster = cluster;
    this.input = input;
    shared = cluster.context().broadcast(input);
  }

  /** The tasks of other scenarios, which share the jobs that these have read. */
  PlanTasks followedBy(
      PlannedPools pools, PlanOptions options, Map<List<SiteChange>, ChangedSites.Sent> sites) {
    return new PlanTasks(cluster, input.followedBy(shared, pools, options, sites));
  }

  /** The driver asks it nothing that needs the jobs. */
  PlanInput input() {
    return input;
  }

  <T> T once(OneOff<T> work) {
    return map(List.of(0), (sent, unused) -> work.run(sent)).get(0);
  }

  <I, T> List<T> map(List<I> items, Work<I, T> work) {
    Broadcast<PlanInput> sent = shared;
    return items.isEmpty()
        ? List.of()
        : spread(items).map(item -> work.run(sent.value(), item)).collect();
  }

  /**
   * For each trial, the figures over all its draws of those groups that have jobs. Delays are
   * merged on the executors.
   */
  List<Map<JobGroup, Tally.Figures>> run(List<Trial> trials, List<JobGroup> groups) {
    List<Draw> draws = new ArrayList<>();
    List<Map<JobGroup, Tally.Figures>> figures = new ArrayList<>();
    for (Trial trial : trials) {
      for (int draw = 0; draw < input.draws(trial.scenario()); draw++) {
        draws.add(new Draw(figures.size(), trial, draw));
      }
      figures.add(new EnumMap<>(JobGroup.class));
    }
    Broadcast<PlanInput> sent = shared;
    spread(draws)
        .flatMap(draw -> gather(sent.value(), draw, groups).iterator())
        // The hash of a constant differs between processes, and that of its name does not.
        .keyBy(gathered -> new Subject(gathered.trial(), gathered.group().name()))
        .reduceByKey(
            (one, other) -> new Gathered(one.trial(), one.group(), one.tally().plus(other.tally())),
            Math.min(trials.size(), cluster.context().defaultParallelism()))
        .values()
        .map(gathered -> new Summed(gathered.trial(), gathered.group(), gathered.tally().figures()))
        .collect()
        .forEach(summed -> figures.get(summed.trial()).put(summed.group(), summed.figures()));
    return figures;
  }

  private <I> JavaRDD<I> spread(List<I> items) {
    return cluster
        .context()
        .parallelize(
            new ArrayList<>(items),
            Math.min(items.size(), TASKS_A_CORE * cluster.context().defaultParallelism()));
  }

  private static List<Gathered> gather(PlanInput input, Draw draw, List<JobGroup> groups) {
    return input
        .draw(draw.trial().scenario(), draw.number())
        .tally(draw.trial(), draw.number(), groups)
        .entrySet()
        .stream()
        .map(tally -> new Gathered(draw.index(), tally.getKey(), tally.getValue()))
        .toList();
  }
}
