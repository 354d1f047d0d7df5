package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Arrivals;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Nodes;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.engine.Units;
import dev.headroom.simulation.nodes.NodeLayout;
import dev.headroom.simulation.site.JobKind;
import dev.headroom.simulation.site.Machines;
import dev.headroom.simulation.site.Shape;
import dev.headroom.simulation.site.SiteRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Slurm on nodes as the manual words it. It keeps nothing from one decision to the next but the
 * priorities, and plans every job.
 */
final class PlainSlurm implements Policy {
  private record Booking(int node, long from, long to) {}

  private final Engine engine;
  private final Nodes nodes;
  private final SiteRules rules;
  private final Settings settings;
  private final Priority priority;
  private final List<Integer> waiting = new ArrayList<>();
  private final List<Integer> running = new ArrayList<>();

  PlainSlurm(Engine engine, PolicySpec spec) {
    this.engine = engine;
    nodes = engine.nodes().orElseThrow();
    rules = engine.source().rules();
    settings = new Settings(spec.inForce(), Units.PLAIN);
    priority = new Priority(engine, settings, true);
  }

  @Override
  public void admit(int job) {
    waiting.add(job);
  }

  @Override
  public void release(int job) {
    priority.ended(job);
    running.remove((Integer) job);
  }

  @Override
  public void decide() {
    while (startInOrder() || (settings.values().get("backfill").equals("true") && backfill())) {
      // Both begin again after a preemption.
    }
    Stream.concat(
            rules.machines().downtime().stream()
                .flatMap(one -> Stream.of(one.when().announced(), one.when().to())),
            rules.machines().loads().stream().flatMap(load -> Stream.of(load.from(), load.to())))
        .filter(time -> time > engine.now())
        .forEach(engine::wakeAt);
  }

  private boolean startInOrder() {
    BitSet closed = new BitSet();
    for (int job : inOrder()) {
      int before = running.size();
      if (obstacle(job) == null && !start(job, reservations(), closed)) {
        closed.or(kind(job).partition().nodes());
      } else if (running.contains(job) && running.size() <= before) {
        return true;
      }
    }
    return false;
  }

  private boolean backfill() {
    List<Booking> plan = reservations();
    Map<Integer, Long> passedOver = new HashMap<>();
    long tested = 0;
    for (int job : inOrder()) {
      int array = priority.array(job);
      String obstacle = obstacle(job);
      if (passedOver.getOrDefault(array, 0L) >= setting("array-depth")
          || "OUTAGE".equals(obstacle)
          || "JOBS".equals(obstacle)) {
        continue;
      }
      if (tested++ >= setting("depth")) {
        break;
      }
      int before = running.size();
      if (obstacle == null && start(job, plan, new BitSet())) {
        if (running.size() <= before) {
          return true;
        }
        continue;
      }
      if (obstacle == null) {
        reserve(job, plan);
      }
      if (array != Arrivals.NO_ARRAY) {
        passedOver.merge(array, obstacle == null ? 1 : setting("array-depth"), Long::sum);
      }
    }
    return false;
  }

  private List<Integer> inOrder() {
    return waiting.stream()
        .sorted(
            Comparator.<Integer>comparingLong(job -> -priority.of(job))
                .thenComparingLong(priority::seniority)
                .thenComparingInt(engine.jobs()::number))
        .toList();
  }

  /** What kind of rule keeps a job waiting, or null. */
  private String obstacle(int job) {
    long now = engine.now();
    if (rules.outages().stream()
        .anyMatch(
            one -> one.announced() <= now && now < one.to() && now + length(job) > one.from())) {
      return "OUTAGE";
    }
    for (JobKind.Charge charge : kind(job).charges()) {
      SiteRules.Limit limit = rules.limits().get(charge.limit());
      ToLongFunction<Integer> held =
          other ->
              kind(other).charges().stream()
                      .filter(one -> one.limit() == charge.limit())
                      .mapToLong(JobKind.Charge::amount)
                      .sum()
                  * (limit.counts() == SiteRules.Counts.BOOKED_TIME ? length(other) : 1);
      long others = running.stream().mapToLong(held).sum();
      if (charge.checked()
          && others > 0
          && others + held.applyAsLong(job) > limit.most()
          && limit.pauses().stream().noneMatch(pause -> pause.from() <= now && now < pause.to())) {
        return limit.counts().name();
      }
    }
    return null;
  }

  private boolean start(int job, List<Booking> plan, BitSet closed) {
    Shape shape = kind(job).shape();
    List<Integer> open = usable(job, plan, 0).stream().filter(node -> !closed.get(node)).toList();
    List<Integer> chosen =
        new ArrayList<>(open.stream().filter(node -> hasRoom(job, node, running, 0)).toList());
    List<Integer> gone = new ArrayList<>();
    if (chosen.size() >= shape.nodes()) {
      chosen = choose(chosen, shape.nodes());
    } else {
      gone = clear(job, open, chosen);
    }
    if (chosen.size() < shape.nodes()) {
      return false;
    }
    for (int victim : gone.stream().sorted().toList()) {
      release(victim);
      engine.requeue(victim, rules.machines().requeueDelay());
    }
    NodeLayout layout = nodes.pool().layout();
    nodes.start(
        job,
        chosen.stream()
            .sorted()
            .flatMapToInt(
                node ->
                    IntStream.range(
                            layout.firstGpu(node), layout.firstGpu(node) + layout.size(node))
                        .filter(nodes.pool().free()::isFree)
                        .limit(shape.gpusEach()))
            .toArray());
    priority.started(job);
    waiting.remove((Integer) job);
    running.add(job);
    return true;
  }

  /**
   * Takes victims away in order, and adds each node that they clear. Gives those that the job
   * cannot do without.
   */
  private List<Integer> clear(int job, List<Integer> open, List<Integer> chosen) {
    List<Integer> removed = new ArrayList<>();
    Set<Integer> needed = new HashSet<>();
    for (int victim :
        running.stream()
            .filter(other -> canPreempt(job, other))
            .sorted(
                Comparator.<Integer>comparingInt(other -> kind(other).partition().victimClass())
                    .thenComparingInt(other -> kind(other).shape().nodes())
                    .thenComparingInt(engine.jobs()::tag))
            .toList()) {
      removed.add(victim);
      for (int node : open) {
        if (chosen.size() < kind(job).shape().nodes()
            && !chosen.contains(node)
            && hasRoom(job, node, without(removed), 0)) {
          chosen.add(node);
          List<Integer> own = new ArrayList<>(removed);
          for (int index = own.size() - 1; index >= 0; index--) {
            int spared = own.remove(index);
            if (!hasRoom(job, node, without(own), 0)) {
              own.add(index, spared);
            }
          }
          needed.addAll(own);
        }
      }
    }
    return List.copyOf(needed);
  }

  private void reserve(int job, List<Booking> plan) {
    for (long start = 0; start <= setting("window"); start++) {
      long then = start;
      boolean isAnEnd =
          start == 0
              || plan.stream().anyMatch(booking -> booking.to == then)
              || running.stream().anyMatch(other -> coarse(length(other)) == then)
              || rules.machines().loads().stream()
                  .anyMatch(load -> coarse(load.to() - engine.now()) == then);
      if (isAnEnd) {
        List<Integer> left =
            running.stream()
                .filter(other -> !canPreempt(job, other) && coarse(length(other)) > then)
                .toList();
        List<Integer> free =
            usable(job, plan, then).stream()
                .filter(node -> hasRoom(job, node, left, then))
                .toList();
        if (free.size() >= kind(job).shape().nodes()) {
          choose(free, kind(job).shape().nodes())
              .forEach(node -> plan.add(new Booking(node, then, then + length(job))));
          return;
        }
      }
    }
  }

  private long coarse(long end) {
    long first = running.stream().mapToLong(this::length).min().orElse(0);
    long origin = first + 30 - Math.floorMod(engine.now() + first, 30);
    long reach = 30;
    while (end - origin > reach) {
      reach *= 2;
    }
    long last = origin + reach;
    return running.stream()
        .mapToLong(this::length)
        .filter(other -> other <= last)
        .reduce(end, Math::max);
  }

  private List<Integer> choose(List<Integer> free, int count) {
    List<List<Integer>> runs = new ArrayList<>();
    for (int node : free) {
      if (!free.contains(node - 1) || weight(node - 1) != weight(node)) {
        runs.add(new ArrayList<>());
      }
      runs.get(runs.size() - 1).add(node);
    }
    List<Integer> chosen = new ArrayList<>();
    while (chosen.size() < count) {
      int wanted = count - chosen.size();
      List<Integer> run =
          Collections.min(
              runs,
              Comparator.<List<Integer>>comparingLong(one -> weight(one.get(0)))
                  .thenComparing(one -> one.size() < wanted)
                  .thenComparingLong(
                      one ->
                          (one.size() < wanted ? -1 : 1)
                              * one.stream().mapToLong(node -> freeCpus(node, running, 0)).sum()));
      runs.remove(run);
      chosen.addAll(
          wanted == 1
              ? List.of(
                  Collections.min(
                      run, Comparator.comparingLong(node -> freeCpus(node, running, 0))))
              : run.subList(0, Math.min(wanted, run.size())));
    }
    return chosen;
  }

  private List<Integer> usable(int job, List<Booking> plan, long start) {
    return kind(job).shape().eligible().stream()
        .boxed()
        .filter(
            node ->
                rules.machines().downtime().stream()
                    .noneMatch(one -> !one.foreseen() && isKnown(one) && one.nodes().get(node)))
        .filter(
            node ->
                plan.stream()
                    .noneMatch(
                        booking ->
                            booking.node == node
                                && booking.from < start + length(job)
                                && start < booking.to))
        .toList();
  }

  private List<Booking> reservations() {
    return rules.machines().downtime().stream()
        .filter(one -> one.foreseen() && isKnown(one))
        .flatMap(
            one ->
                one.nodes().stream()
                    .mapToObj(
                        node ->
                            new Booking(
                                node,
                                one.when().from() - engine.now(),
                                one.when().to() - engine.now())))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private boolean isKnown(Machines.Downtime downtime) {
    return downtime.when().announced() <= engine.now() && engine.now() < downtime.when().to();
  }

  private boolean hasRoom(int job, int node, List<Integer> others, long then) {
    Shape shape = kind(job).shape();
    long memory = rules.machines().all().get(node).memory();
    return held(node, others, Shape::gpusEach) + shape.gpusEach()
            <= nodes.pool().layout().size(node)
        && shape.cpusEach() <= freeCpus(node, others, then)
        && (memory == 0 || held(node, others, Shape::memoryEach) + shape.memoryEach() <= memory);
  }

  private long freeCpus(int node, List<Integer> others, long then) {
    long now = engine.now();
    return rules.machines().all().get(node).cpus()
        - held(node, others, Shape::cpusEach)
        - rules.machines().loads().stream()
            .filter(
                load ->
                    load.node() == node
                        && load.from() <= now
                        && now < load.to()
                        && coarse(load.to() - now) > then)
            .mapToLong(Machines.Load::cpus)
            .sum();
  }

  private long held(int node, List<Integer> jobs, ToLongFunction<Shape> amount) {
    return jobs.stream()
        .filter(
            job ->
                Arrays.stream(nodes.allocation(job).gpus())
                    .anyMatch(gpu -> nodes.pool().layout().nodeOf(gpu) == node))
        .map(job -> kind(job).shape())
        .mapToLong(amount)
        .sum();
  }

  private List<Integer> without(List<Integer> gone) {
    return running.stream().filter(job -> !gone.contains(job)).toList();
  }

  private boolean canPreempt(int job, int other) {
    return kind(job).partition().victims().contains(kind(other).partition().victimClass());
  }

  private long weight(int node) {
    return rules.machines().all().get(node).weight();
  }

  private long length(int job) {
    return Math.max(1, engine.estimatedRemaining(job));
  }

  private JobKind kind(int job) {
    return engine.source().kind(engine.jobs().sizeClass(job));
  }

  private long setting(String key) {
    return Long.parseLong(settings.values().get(key));
  }
}
