package dev.headroom.analysis.causes;

import dev.headroom.analysis.census.Quotas;
import dev.headroom.analysis.evidence.Evidence;
import dev.headroom.analysis.queue.LinkedPools;
import dev.headroom.analysis.queue.LogClock;
import dev.headroom.analysis.queue.Periods;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Request;
import dev.headroom.analysis.queue.SiteNodes;
import dev.headroom.analysis.queue.WalkedPool;
import dev.headroom.ingest.rules.Association;
import dev.headroom.ingest.rules.Limit;
import dev.headroom.ingest.rules.Partitions;
import dev.headroom.ingest.rules.Preemption;
import dev.headroom.ingest.rules.Qos;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.ingest.tables.PoolKey;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A small site and a log on it, in ticks. The log follows no scheduler, so that every cause comes
 * up.
 */
final class RandomSite {
  static final long END = 150;
  static final List<String> PARTITIONS = List.of("wide", "narrow", "other", "spare");

  final List<SiteNodes.Node> nodes = new ArrayList<>();
  final List<SiteNodes.Outage> outages = new ArrayList<>();
  final List<QueuedJob> jobs = new ArrayList<>();
  final List<Limit> limits = new ArrayList<>();
  final Limit ofAccount;

  /** A time in which the limit on the account is not in force. */
  final long setAsideFrom;

  final long setAsideTo;

  /**
   * The partitions wide and narrow are pool 0, other is pool 1, and spare is the preemptible pool
   * 2.
   */
  RandomSite(SplittableRandom random) {
    int count = 4 + random.nextInt(12);
    for (int node = 0; node < count; node++) {
      List<String> partitions =
          node >= count - 2
              ? List.of("other", "spare")
              : node % 2 == 0 ? List.of("wide", "narrow", "spare") : List.of("wide");
      nodes.add(
          new SiteNodes.Node(
              node % 3 == 0 ? 4_000 : 2_000,
              8,
              16,
              List.of(node % 3 == 0 ? "big" : "small"),
              partitions));
    }
    for (int left = random.nextInt(4); left > 0; left--) {
      BitSet out = new BitSet();
      random.ints(random.nextBoolean() ? 1 : count, 0, count).forEach(out::set);
      long from = random.nextLong(END);
      outages.add(
          new SiteNodes.Outage(
              random.nextBoolean() ? "" : "reservation r",
              out,
              random.nextBoolean() ? Long.MIN_VALUE : from - random.nextInt(10),
              from,
              from + 1 + random.nextInt(30)));
    }
    outages.sort(Comparator.comparingLong(SiteNodes.Outage::from));
    Stream.of(
            new Limit(Limit.Per.USER, Limit.Counted.JOBS, "", false, 3 + random.nextInt(5)),
            new Limit(Limit.Per.GROUP, Limit.Counted.CPUS, "", false, 40 + random.nextInt(40)),
            new Limit(Limit.Per.JOB, Limit.Counted.NODES, "", false, 2),
            new Limit(Limit.Per.ACCOUNT, Limit.Counted.NODES, "", false, 5 + random.nextInt(4)),
            new Limit(Limit.Per.USER, Limit.Counted.GPUS, "big", false, 6_000),
            new Limit(
                Limit.Per.USER, Limit.Counted.GPUS, "", true, 150_000 + random.nextInt(200_000)))
        .filter(limit -> random.nextInt(3) == 0)
        .forEach(limits::add);
    ofAccount =
        new Limit(
            Limit.Per.GROUP, Limit.Counted.GPUS, "", false, 1_000L * (6 + random.nextInt(20)));
    setAsideFrom = random.nextLong(END);
    setAsideTo = setAsideFrom + 1 + random.nextInt(30);
    for (int left = 10 + random.nextInt(20 * count); left > 0; left--) {
      addJobs(random);
    }
    jobs.sort(QueuedJob.ORDER);
  }

  static int poolOf(String partition) {
    return Math.max(0, PARTITIONS.indexOf(partition) - 1);
  }

  static Stream<Integer> hosts(QueuedJob.Run run) {
    return Arrays.stream(run.nodeList().split(",")).map(name -> Integer.valueOf(name.substring(1)));
  }

  LinkedPools linked() {
    List<BitSet> ofPool = List.of(new BitSet(), new BitSet(), new BitSet());
    Map<String, Integer> numbers = new HashMap<>();
    for (int node = 0; node < nodes.size(); node++) {
      numbers.put("n" + node, node);
      for (String partition : nodes.get(node).partitions()) {
        ofPool.get(poolOf(partition)).set(node);
      }
    }
    return new LinkedPools(
        IntStream.range(0, 3)
            .mapToObj(
                pool ->
                    new WalkedPool(
                        new PoolKey("t", "p" + pool),
                        0,
                        new Quotas(List.of()),
                        List.of(),
                        30,
                        true,
                        pool == 2,
                        10,
                        END))
            .toList(),
        new LogClock(ZoneOffset.UTC, 0, END, Long.MIN_VALUE, Long.MAX_VALUE),
        new SiteNodes(nodes, numbers, true, ofPool, outages),
        new UsageLimits(
            List.of(new Qos("normal", List.of(), "", false, 0, limits)),
            List.of(new Association("", "a0", "", "", "", 1, 0, List.of(ofAccount)))),
        new Preemption(Partitions.UNKNOWN, List.of(), Set.of("spare")),
        false,
        false);
  }

  Evidence evidence() {
    return new Evidence(
        new TreeMap<>(
            Map.of(
                "account a0: " + ofAccount.describe(),
                new Periods().add(setAsideFrom, setAsideTo))),
        linked().nodes(),
        List.of(),
        List.of(),
        List.of(),
        List.of());
  }

  /**
   * One job, or several that are alike. One that finds no room at its time never starts, or is
   * dropped.
   */
  private void addJobs(SplittableRandom random) {
    String partition = PARTITIONS.get(random.nextInt(PARTITIONS.size()));
    int count = random.nextInt(5) == 0 ? 2 + random.nextInt(2) : 1;
    long each = random.nextInt(10) == 0 ? 0 : 1_000L << random.nextInt(3);
    String type = random.nextInt(5) == 0 && !partition.equals("other") ? "big" : "";
    int user = random.nextInt(4);
    Request request =
        new Request(
            "u" + user,
            "a" + user % 2,
            "normal",
            partition,
            type,
            type,
            count * (1L << random.nextInt(4)),
            count * (1L << random.nextInt(5)),
            count,
            10 + random.nextInt(3) * 10L);
    for (int left = random.nextInt(4) == 0 ? 8 : 1; left > 0; left--) {
      long arrival = random.nextLong(END - 20);
      long start = each == 0 || random.nextInt(4) == 0 ? arrival : arrival + random.nextInt(50);
      List<QueuedJob.Run> runs = new ArrayList<>();
      place(request, each, start, random).ifPresent(runs::add);
      if (!runs.isEmpty() && random.nextInt(6) == 0) {
        place(request, each, runs.get(0).end() + random.nextInt(3), random).ifPresent(runs::add);
      }
      if (!runs.isEmpty() || (each > 0 && random.nextInt(6) == 0)) {
        jobs.add(
            new QueuedJob(
                0,
                each == 0 ? QueuedJob.NO_POOL : poolOf(partition),
                arrival,
                "j" + jobs.size(),
                request,
                each * count,
                runs.isEmpty() ? QueuedJob.Fate.CANCELLED : QueuedJob.Fate.STARTED,
                start,
                runs));
      }
    }
  }

  private Optional<QueuedJob.Run> place(
      Request request, long each, long start, SplittableRandom random) {
    long end = start + 1 + random.nextInt(35);
    int first = random.nextInt(nodes.size());
    List<String> hosts =
        IntStream.range(0, nodes.size())
            .map(step -> (first + step) % nodes.size())
            .filter(node -> nodes.get(node).partitions().contains(request.partition()))
            .filter(
                node ->
                    each
                            + jobs.stream()
                                .flatMap(job -> job.runs().stream())
                                .filter(
                                    run ->
                                        run.start() < end
                                            && start < run.end()
                                            && hosts(run).anyMatch(host -> host == node))
                                .mapToLong(run -> run.gpus() / hosts(run).count())
                                .sum()
                        <= nodes.get(node).gpus())
            .limit(request.nodes())
            .mapToObj(node -> "n" + node)
            .toList();
    return Optional.of(new QueuedJob.Run(start, end, each * hosts.size(), String.join(",", hosts)))
        .filter(run -> hosts.size() == request.nodes());
  }
}
