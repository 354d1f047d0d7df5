package dev.headroom.simulation.policy;

import dev.headroom.simulation.api.Job;
import dev.headroom.simulation.api.ScheduledJob;
import dev.headroom.simulation.engine.Owner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The policies as the manual words them, sorting and scanning every job at every event. */
final class PlainSimulator {
  private static final class State {
    final Job job;
    final Owner owner;
    long total;
    long estimatedTotal;
    long ran;
    boolean running;
    Long start;
    long end;
    int preemptions;

    State(Job job, Owner owner) {
      this.job = job;
      this.owner = owner;
      total = job.duration();
      estimatedTotal = job.estimate();
    }

    long need() {
      return job.gpus();
    }

    long estimate() {
      return Math.max(0, estimatedTotal - ran);
    }
  }

  private final PolicySpec policy;
  private final long capacity;
  private final List<State> present = new ArrayList<>();

  private final Map<String, Long> caps;
  private final Set<Owner> owners;
  private final List<PlainBackfill.Use> uses = new ArrayList<>();
  private long now = Long.MIN_VALUE;
  private boolean draining;

  private PlainSimulator(
      PolicySpec policy, long capacity, Map<String, Long> caps, List<State> all) {
    this.policy = policy;
    this.capacity = capacity;
    this.caps = caps;
    owners = all.stream().map(job -> job.owner).collect(Collectors.toSet());
  }

  static List<ScheduledJob> schedule(PolicySpec policy, RandomPool pool, Map<String, Long> caps) {
    List<State> all =
        IntStream.range(0, pool.jobs().size())
            .mapToObj(number -> new State(pool.jobs().get(number), RandomPool.owner(number)))
            .toList();
    new PlainSimulator(policy, pool.capacity(), caps, all)
        .run(new ArrayDeque<>(all), pool.restartCost());
    return all.stream().map(s -> new ScheduledJob(s.job, s.start, s.end, s.preemptions)).toList();
  }

  private void run(Deque<State> future, long restartCost) {
    while (!future.isEmpty() || !present.isEmpty()) {
      long next = future.isEmpty() ? Long.MAX_VALUE : future.peek().job.submitTime();
      for (State job : running()) {
        next = Math.min(next, now + job.total - job.ran);
      }
      next = Math.min(next, nextChange());
      for (State job : running()) {
        if (policy.goesByOwner()) {
          uses.add(new PlainBackfill.Use(job.owner, now, next, job.need()));
        }
        job.ran += next - now;
        if (job.ran == job.total) {
          job.end = next;
          present.remove(job);
        }
      }
      now = next;
      while (!future.isEmpty() && future.peek().job.submitTime() == now) {
        present.add(future.remove());
      }
      Set<State> chosen = new HashSet<>(choose());
      for (State job : present) {
        if (job.running && !chosen.contains(job)) {
          job.preemptions++;
          job.total += restartCost;
          job.estimatedTotal += restartCost;
        }
        job.running = chosen.contains(job);
        if (job.running && job.start == null) {
          job.start = now;
        }
      }
    }
  }

  private List<State> choose() {
    return switch (policy.name()) {
      case "fcfs" -> inOrder();
      case "first-fit", "kueue" -> eachThatFits(running(), waiting());
      case "easy" ->
          policy.settings().isEmpty()
              ? easy()
              : backfill(byOrder(), 1, Long.MAX_VALUE, Long.MAX_VALUE);
      case "srpt" -> eachThatFits(List.of(), sorted(present, State::estimate));
      case "srpt-np" -> eachThatFits(running(), sorted(waiting(), State::estimate));
      case "conservative" -> backfill(waiting(), Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE);
      case "slurm" -> backfill(byPriority(), Long.MAX_VALUE, 86_400, 500);
      case "srpt-aged" ->
          eachThatFits(
              List.of(), sorted(present, job -> untilAged(job) <= 0 ? -1 : job.estimate()));
      case "las" -> eachThatFits(List.of(), sorted(present, job -> serviceLeft(job) > 0 ? 0 : 1));
      case "quickswap" -> quickswap();
      case "server-filling" -> fill(present);
      case "server-filling-srpt" -> fill(sorted(present, job -> job.estimate() * job.need()));
      case "server-filling-duration" -> fill(sorted(present, State::estimate));
      default -> throw new AssertionError("No plain form of " + policy);
    };
  }

  private List<State> inOrder() {
    List<State> chosen = new ArrayList<>(running());
    for (State job : waiting()) {
      if (isCapped(job, chosen)) {
        continue;
      }
      if (job.need() > free(chosen)) {
        break;
      }
      chosen.add(job);
    }
    return chosen;
  }

  private List<State> eachThatFits(List<State> kept, List<State> candidates) {
    List<State> chosen = new ArrayList<>(kept);
    long free = free(chosen);
    for (State job : candidates) {
      if (job.need() <= free && !isCapped(job, chosen)) {
        chosen.add(job);
        free -= job.need();
      }
    }
    return chosen;
  }

  private List<State> easy() {
    List<State> chosen = inOrder();
    List<State> blocked =
        present.stream().filter(job -> !chosen.contains(job) && !isCapped(job, chosen)).toList();
    if (blocked.isEmpty()) {
      return chosen;
    }
    long need = blocked.get(0).need();
    long reservation =
        chosen.stream()
            .mapToLong(State::estimate)
            .filter(time -> freeAfter(time, chosen) >= need)
            .min()
            .orElseThrow();
    long spare = freeAfter(reservation, chosen) - need;
    for (State job : blocked.subList(1, blocked.size())) {
      if (job.need() <= free(chosen)
          && !isCapped(job, chosen)
          && (job.estimate() <= reservation || job.need() <= spare)) {
        chosen.add(job);
        spare -= job.estimate() <= reservation ? 0 : job.need();
      }
    }
    return chosen;
  }

  private List<State> backfill(
      List<State> ordered, long reservations, long usualWindow, long usualDepth) {
    List<State> chosen = new ArrayList<>(running());
    List<PlainBackfill.Hold> plan = new ArrayList<>();
    chosen.forEach(
        job -> plan.add(new PlainBackfill.Hold(0, Math.max(1, job.estimate()), job.need())));
    long tried = 0;
    long reserved = 0;
    for (State job : ordered) {
      if (free(chosen) == 0 || isCapped(job, chosen)) {
        continue;
      }
      // Slurm's main scheduler starts jobs in order, however many they are.
      boolean isInOrder = policy.name().equals("slurm") && tried == 0 && job.need() <= free(chosen);
      if (!isInOrder && tried++ >= setting("depth", usualDepth)) {
        continue;
      }
      long length = Math.max(1, job.estimate());
      long start = PlainBackfill.earliest(plan, capacity, job.need(), length);
      if (start == 0 || (start <= setting("window", usualWindow) && reserved++ < reservations)) {
        plan.add(new PlainBackfill.Hold(start, start + length, job.need()));
      }
      if (start == 0) {
        chosen.add(job);
      }
    }
    return chosen;
  }

  private Map<Owner, Double> shares() {
    return uses.isEmpty() || waiting().isEmpty()
        ? Map.of()
        : PlainBackfill.fairShares(owners, uses, now, setting("half-life", 604_800));
  }

  private List<State> byOrder() {
    Map<Owner, Double> shares = shares();
    ToDoubleFunction<State> rank =
        job -> {
          double ratio = (double) (now - job.job.submitTime()) / Math.max(1, job.estimate());
          return switch (policy.settings().get("order")) {
            case "largest" -> job.need();
            case "smallest" -> -job.need();
            case "fairshare" -> shares.getOrDefault(job.owner, 1.0);
            case "expansion" -> ratio;
            default -> job.need() * ratio * ratio * ratio;
          };
        };
    return waiting().stream().sorted(Comparator.comparingDouble(rank).reversed()).toList();
  }

  private List<State> byPriority() {
    Map<Owner, Double> shares = shares();
    long maxAge = setting("max-age", 604_800);
    boolean favorsSmall = policy.settings().containsKey("favor-small");
    return sorted(
        waiting(),
        job ->
            -(long)
                ((double) setting("age", 0) * Math.min(maxAge, now - job.job.submitTime()) / maxAge
                    + (double) setting("size", 0)
                        * (favorsSmall ? capacity - job.need() : job.need())
                        / capacity
                    + setting("fairshare", 0) * shares.getOrDefault(job.owner, 1.0)));
  }

  private List<State> quickswap() {
    List<State> largestFirst =
        sorted(waiting(), job -> -job.need()).stream()
            .filter(job -> !isCapped(job, running()))
            .toList();
    if (draining && !largestFirst.isEmpty() && largestFirst.get(0).need() > free(running())) {
      return running();
    }
    List<State> chosen = eachThatFits(running(), largestFirst);
    List<Long> queued =
        largestFirst.stream()
            .filter(job -> !chosen.contains(job) && !isCapped(job, chosen))
            .map(State::need)
            .toList();
    draining = !queued.isEmpty() && chosen.stream().noneMatch(job -> queued.contains(job.need()));
    return chosen;
  }

  /** When a job next changes its queue under srpt-aged or las. */
  private long nextChange() {
    LongStream untilChanges =
        switch (policy.name()) {
          case "srpt-aged" -> waiting().stream().mapToLong(this::untilAged);
          case "las" ->
              running().stream().mapToLong(job -> -Math.floorDiv(-serviceLeft(job), job.need()));
          default -> LongStream.empty();
        };
    return untilChanges
        .filter(time -> time > 0)
        .map(time -> now + time)
        .min()
        .orElse(Long.MAX_VALUE);
  }

  private long untilAged(State job) {
    return setting("after", 86_400) - (now - job.job.submitTime() - job.ran);
  }

  private long serviceLeft(State job) {
    return setting("threshold", 3_600) - job.ran * job.need();
  }

  private long setting(String key, long usual) {
    return policy.settings().containsKey(key) ? Long.parseLong(policy.settings().get(key)) : usual;
  }

  private boolean isCapped(State job, List<State> holding) {
    return caps.containsKey(job.owner.account())
        && job.need()
                + holding.stream()
                    .filter(other -> other.owner.account().equals(job.owner.account()))
                    .mapToLong(State::need)
                    .sum()
            > caps.get(job.owner.account());
  }

  private List<State> fill(List<State> ordered) {
    List<State> prefix = new ArrayList<>();
    for (State job : ordered) {
      if (free(prefix) > 0 && !isCapped(job, prefix)) {
        prefix.add(job);
      }
    }
    return eachThatFits(List.of(), sorted(prefix, job -> -job.need()));
  }

  private long freeAfter(long time, List<State> jobs) {
    return free(jobs.stream().filter(job -> job.estimate() > time).toList());
  }

  private long free(List<State> jobs) {
    return capacity - jobs.stream().mapToLong(State::need).sum();
  }

  private List<State> running() {
    return present.stream().filter(job -> job.running).toList();
  }

  private List<State> waiting() {
    return present.stream().filter(job -> !job.running).toList();
  }

  /** The sort is stable, so ties keep the order that they had. */
  private static List<State> sorted(List<State> jobs, ToLongFunction<State> key) {
    return jobs.stream().sorted(Comparator.comparingLong(key)).toList();
  }
}
