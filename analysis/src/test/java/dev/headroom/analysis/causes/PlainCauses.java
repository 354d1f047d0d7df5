package dev.headroom.analysis.causes;

import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.queue.Request;
import dev.headroom.ingest.rules.Limit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** The causes at one tick of a random site, straight from their definitions in the manual. */
final class PlainCauses {
  private record Running(QueuedJob job, QueuedJob.Run run, List<Integer> hosts) {
    boolean isSpare() {
      return job.request().partition().equals("spare");
    }
  }

  private final RandomSite site;
  private final long now;
  private final List<Running> running = new ArrayList<>();
  private final List<QueuedJob> waiting;
  private final Map<QueuedJob, Reason> limits = new IdentityHashMap<>();
  private final Map<QueuedJob, Reason> obstacles = new IdentityHashMap<>();

  PlainCauses(RandomSite site, long now) {
    this.site = site;
    this.now = now;
    site.jobs.forEach(
        job ->
            job.runs().stream()
                .filter(run -> run.start() <= now && now < run.end())
                .forEach(
                    run -> running.add(new Running(job, run, RandomSite.hosts(run).toList()))));
    waiting =
        site.jobs.stream().filter(job -> job.arrival() <= now && now < job.waitEnd()).toList();
    waiting.forEach(job -> limits.put(job, limit(job)));
    waiting.stream()
        .filter(job -> limits.get(job) == null)
        .forEach(job -> obstacles.put(job, obstacle(job)));
  }

  List<QueuedJob> waiting() {
    return waiting;
  }

  Reason reason(QueuedJob job) {
    if (limits.get(job) != null || obstacles.get(job) != null) {
      return limits.get(job) != null ? limits.get(job) : obstacles.get(job);
    }
    List<QueuedJob> blocked =
        waiting.stream()
            .filter(
                other ->
                    obstacles.get(other) != null && other.fate().ran() && !mayPreempt(job, other))
            .filter(other -> !Collections.disjoint(nodesOf(job), nodesOf(other)))
            .toList();
    if (blocked.stream().anyMatch(other -> isOlder(other, job))) {
      return Reason.BEHIND;
    }
    return blocked.stream().anyMatch(other -> other.waitEnd() <= job.waitEnd())
        ? Reason.YIELDED
        : Reason.UNEXPLAINED;
  }

  /** The GPUs of a pool in each state. */
  Map<GpuState, Long> states(int pool) {
    Map<GpuState, Long> claimed = new EnumMap<>(GpuState.class);
    long left = 0;
    for (int node = 0; node < site.nodes.size(); node++) {
      int here = node;
      if (site.nodes.get(node).partitions().stream()
          .anyMatch(name -> RandomSite.poolOf(name) == pool)) {
        long all = held(node, any -> true, one -> one.run.gpus());
        long spare = held(node, Running::isSpare, one -> one.run.gpus());
        boolean isOut =
            site.outages.stream()
                .anyMatch(
                    outage ->
                        outage.nodes().get(here) && outage.from() <= now && now < outage.to());
        claimed.merge(GpuState.USED, all - spare, Long::sum);
        claimed.merge(GpuState.PREEMPTIBLE, spare, Long::sum);
        claimed.merge(GpuState.DOWN, isOut ? site.nodes.get(node).gpus() - all : 0, Long::sum);
        left += site.nodes.get(node).gpus();
      }
    }
    waiting.stream()
        .filter(job -> job.pool() == pool)
        .forEach(job -> claimed.merge(GpuState.idleFor(reason(job).kind()), job.need(), Long::sum));
    claimed.put(GpuState.NO_DEMAND, left);
    for (Map.Entry<GpuState, Long> state : claimed.entrySet()) {
      state.setValue(Math.min(left, state.getValue()));
      left -= state.getValue();
    }
    return claimed;
  }

  private Reason limit(QueuedJob job) {
    for (Limit limit : site.limits) {
      if (passes(
          job,
          limit,
          other ->
              switch (limit.per()) {
                case GROUP -> true;
                case JOB -> false;
                case ACCOUNT -> other.account().equals(job.request().account());
                case USER -> other.user().equals(job.request().user());
              })) {
        return new Reason(Reason.Kind.LIMIT, "QOS normal: " + limit.describe(), false);
      }
    }
    boolean applies =
        job.request().account().equals("a0") && (now < site.setAsideFrom || now >= site.setAsideTo);
    return applies && passes(job, site.ofAccount, other -> other.account().equals("a0"))
        ? new Reason(Reason.Kind.LIMIT, "account a0: " + site.ofAccount.describe(), false)
        : null;
  }

  private boolean passes(QueuedJob job, Limit limit, Predicate<Request> counts) {
    List<Running> others =
        running.stream().filter(other -> counts.test(other.job.request())).toList();
    long held =
        limit.counted() == Limit.Counted.NODES
            ? others.stream().flatMap(other -> other.hosts.stream()).distinct().count()
            : others.stream().mapToLong(other -> amount(other.job, limit, other.run.start())).sum();
    return amount(job, limit, now) > 0 && held + amount(job, limit, now) > limit.most();
  }

  private long amount(QueuedJob job, Limit limit, long start) {
    long units =
        switch (limit.counted()) {
          case JOBS -> 1;
          case GPUS ->
              limit.gpuType().isEmpty() || limit.gpuType().equals(job.request().gpuType())
                  ? job.need()
                  : 0;
          case CPUS -> job.request().cpus();
          case MEMORY -> job.request().memoryMb();
          case NODES -> job.request().nodes();
        };
    return limit.booked() ? units * (start + job.request().timeLimit() - now) : units;
  }

  private Reason obstacle(QueuedJob job) {
    List<Integer> own = nodesOf(job);
    List<Integer> reserved = own.stream().filter(node -> isReserved(node, job)).toList();
    List<Integer> inService =
        own.stream().filter(node -> !reserved.contains(node) && !isDown(node)).toList();
    Predicate<Running> stays = other -> !mayPreempt(job, other.job);
    // A job that no empty nodes would hold is only counted.
    boolean onNodes = have(job, own, none -> false, true, true);
    Predicate<List<Integer>> fits =
        nodes ->
            free(nodes, stays) >= job.need() && (!onNodes || have(job, nodes, stays, true, true));
    if (fits.test(inService)) {
      return null;
    }
    long all = free(own, none -> false);
    long out = all - free(inService, none -> false);
    long asked =
        waiting.stream()
            .filter(
                other ->
                    limits.get(other) == null
                        && other.pool() == job.pool()
                        && nodesOf(other).equals(own))
            .mapToLong(QueuedJob::need)
            .sum();
    boolean neverFits =
        job.need() > all - out || (onNodes && !have(job, inService, none -> false, true, true));
    if (out > 0
        && job.need() <= all
        && (neverFits
            || (fits.test(own) && (10 * out >= all || asked <= Math.max(out, job.need()))))) {
      return new Reason(
          Reason.Kind.DOWNTIME,
          2 * free(reserved, none -> false) >= out ? "reservation r" : "nodes out of service",
          false);
    }
    if (free(inService, stays) < job.need()) {
      long heldByYounger = all - free(own, stays.and(other -> isOlder(job, other.job)));
      return free(inService, stays) + heldByYounger >= job.need() ? Reason.OVERTAKEN : Reason.FULL;
    }
    if (!have(job, inService, stays, false, false)) {
      return Reason.FRAGMENTED;
    }
    boolean cpus = have(job, inService, stays, true, false);
    boolean memory = have(job, inService, stays, false, true);
    return new Reason(
        Reason.Kind.STRANDED, cpus == memory ? "CPUs and memory" : cpus ? "memory" : "CPUs", false);
  }

  /** Whether enough of some nodes have the job's GPUs free, and perhaps its CPUs and its memory. */
  private boolean have(
      QueuedJob job, List<Integer> nodes, Predicate<Running> counts, boolean cpus, boolean memory) {
    Request asked = job.request();
    return nodes.stream()
            .filter(node -> free(List.of(node), counts) >= job.need() / asked.nodes())
            .filter(
                node ->
                    !cpus
                        || 8 - held(node, counts, other -> other.job.request().cpus())
                            >= asked.cpus() / asked.nodes())
            .filter(
                node ->
                    !memory
                        || 16 - held(node, counts, other -> other.job.request().memoryMb())
                            >= asked.memoryMb() / asked.nodes())
            .count()
        >= asked.nodes();
  }

  private long free(List<Integer> nodes, Predicate<Running> counts) {
    return nodes.stream()
        .mapToLong(
            node -> site.nodes.get(node).gpus() - held(node, counts, other -> other.run.gpus()))
        .sum();
  }

  private long held(int node, Predicate<Running> counts, ToLongFunction<Running> amount) {
    long held = 0;
    for (Running other : running) {
      held +=
          other.hosts.contains(node) && counts.test(other)
              ? amount.applyAsLong(other) / other.hosts.size()
              : 0;
    }
    return held;
  }

  private List<Integer> nodesOf(QueuedJob job) {
    return IntStream.range(0, site.nodes.size())
        .filter(node -> site.nodes.get(node).partitions().contains(job.request().partition()))
        .filter(
            node ->
                job.request().askedGpuType().isEmpty()
                    || site.nodes.get(node).types().contains("big"))
        .boxed()
        .toList();
  }

  private boolean isDown(int node) {
    return site.outages.stream()
        .anyMatch(
            outage ->
                !outage.isReservation()
                    && outage.nodes().get(node)
                    && outage.from() <= now
                    && now < outage.to());
  }

  private boolean isReserved(int node, QueuedJob job) {
    return site.outages.stream()
        .filter(
            outage ->
                outage.isReservation() && outage.nodes().get(node) && now >= outage.announced())
        .filter(outage -> now < outage.to() && now + job.request().timeLimit() > outage.from())
        .anyMatch(
            outage ->
                job.runs().isEmpty()
                    || job.waitEnd() < outage.from()
                    || job.waitEnd() >= outage.to()
                    || RandomSite.hosts(job.runs().get(0)).noneMatch(outage.nodes()::get));
  }

  private static boolean mayPreempt(QueuedJob job, QueuedJob other) {
    return other.request().partition().equals("spare")
        && !job.request().partition().equals("spare");
  }

  private static boolean isOlder(QueuedJob job, QueuedJob other) {
    return QueuedJob.ORDER.compare(job, other) < 0;
  }
}
