package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Arrivals;
import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.site.JobKind;
import dev.headroom.simulation.site.Machines;
import dev.headroom.simulation.site.Shape;
import dev.headroom.simulation.site.SiteRules;
import dev.headroom.simulation.workload.JobColumns;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A small site with every kind of rule, and jobs for it. Times are in seconds. */
final class RandomSlurmSite implements JobColumns {
  private record Job(
      long submit,
      long held,
      int gpus,
      long duration,
      long limit,
      Owner owner,
      int array,
      JobKind kind) {}

  final Hardware hardware;
  final PolicySpec policy;
  private final SplittableRandom random;
  private final List<Job> jobs = new ArrayList<>();
  private final List<Machines.Machine> machines = new ArrayList<>();
  private final SiteRules rules;

  RandomSlurmSite(long seed) {
    random = new SplittableRandom(seed);
    List<Node> nodes = new ArrayList<>();
    for (int node = 3 + random.nextInt(6); node > 0; node--) {
      nodes.add(new Node("n" + node, random.nextInt(3) == 0 ? 2 : 4, "", 1));
      machines.add(
          new Machines.Machine(16, random.nextInt(4) == 0 ? 0 : 64, random.nextInt(5) / 4));
    }
    hardware = new Hardware(nodes, HardwareRules.USUAL.waitingForNodes());
    policy =
        PolicySpec.parse(
            "slurm:window=%d:depth=%d:array-depth=%d:age=%d:max-age=300:size=%d:fairshare=%d:half-life=200:backfill=%b"
                .formatted(
                    50 + random.nextInt(900),
                    2 + random.nextInt(30),
                    1 + random.nextInt(3),
                    40 * random.nextInt(3),
                    50 * random.nextInt(3),
                    30 * random.nextInt(3),
                    random.nextInt(8) > 0));
    List<JobKind.Partition> partitions =
        List.of(
            new JobKind.Partition(someNodes(1), 2, JobKind.Partition.SAFE, Set.of(0, 1)),
            new JobKind.Partition(someNodes(2), 2, JobKind.Partition.SAFE, Set.of(0)),
            new JobKind.Partition(someNodes(2), 1, 1, Set.of(0)),
            new JobKind.Partition(someNodes(1), 0, 0, Set.of()));
    for (long time = 0; jobs.size() < 80; time += random.nextInt(3) * random.nextInt(25)) {
      submit(time, partitions.get(random.nextInt(partitions.size())));
    }
    List<SiteRules.Limit> limits = new ArrayList<>();
    for (int user = 0; user < 4; user++) {
      limits.add(
          new SiteRules.Limit(
              4 + random.nextInt(12),
              SiteRules.Counts.RESOURCES,
              user == 0 ? List.of(new SiteRules.Period(200, 400)) : List.of()));
    }
    limits.add(new SiteRules.Limit(2 + random.nextInt(8), SiteRules.Counts.JOBS, List.of()));
    limits.add(
        new SiteRules.Limit(500 + random.nextInt(2_000), SiteRules.Counts.BOOKED_TIME, List.of()));
    long loadFrom = random.nextInt(600);
    rules =
        new SiteRules(
            jobs.stream().map(Job::kind).distinct().toList(),
            limits,
            random.nextBoolean() ? List.of(outage(true)) : List.of(),
            List.of(),
            new Machines(
                machines,
                List.of(
                    new Machines.Downtime(someNodes(3), outage(true), true),
                    new Machines.Downtime(someNodes(4), outage(false), false)),
                List.of(new Machines.Load(0, loadFrom, loadFrom + 100, 8, 0)),
                1 + random.nextInt(20)));
  }

  long capacity() {
    return hardware.nodes().stream().mapToLong(Node::gpus).sum();
  }

  private SiteRules.Outage outage(boolean isAnnounced) {
    long from = random.nextInt(900);
    return new SiteRules.Outage(
        isAnnounced ? from - random.nextInt(300) : from, from, from + 1 + random.nextInt(150));
  }

  /** One node in so many, and at least one. */
  private BitSet someNodes(int oneIn) {
    BitSet nodes = new BitSet();
    IntStream.range(0, machines.size())
        .filter(node -> random.nextInt(oneIn) == 0)
        .forEach(nodes::set);
    nodes.set(random.nextInt(machines.size()));
    return nodes;
  }

  private void submit(long time, JobKind.Partition partition) {
    int each = 1 << random.nextInt(3);
    BitSet eligible = new BitSet();
    partition.nodes().stream()
        .filter(node -> hardware.nodes().get(node).gpus() >= each)
        .forEach(eligible::set);
    if (eligible.isEmpty()) {
      return;
    }
    int count = random.nextInt(4) == 0 ? 1 + random.nextInt(eligible.cardinality()) : 1;
    int user = random.nextInt(4);
    long limit = 30L << random.nextInt(4);
    List<JobKind.Charge> charges = new ArrayList<>();
    if (user % 2 == 0) {
      charges.add(new JobKind.Charge(4, 1, true));
    }
    charges.add(new JobKind.Charge(user, count * each, partition.tier() > 0));
    if (user == 1) {
      charges.add(new JobKind.Charge(5, count * each, true));
    }
    JobKind kind =
        new JobKind(
            charges,
            limit,
            partition,
            new Shape(eligible, count, each, 2 + 4 * random.nextInt(4), 8 << random.nextInt(4)),
            null);
    int tasks = random.nextInt(8) == 0 ? 2 + random.nextInt(6) : 1;
    int array = tasks > 1 ? jobs.size() : Arrivals.NO_ARRAY;
    long held = random.nextInt(6) == 0 ? random.nextInt(200) : 0;
    for (int task = 0; task < tasks; task++) {
      jobs.add(
          new Job(
              time,
              held,
              count * each,
              1 + random.nextLong(limit),
              limit,
              new Owner("u" + user, "a" + user % 2),
              array,
              kind));
    }
  }

  @Override
  public int size() {
    return jobs.size();
  }

  @Override
  public long submitTime(int number) {
    return jobs.get(number).submit;
  }

  @Override
  public long firstSubmitted(int number) {
    return jobs.get(number).submit - jobs.get(number).held;
  }

  @Override
  public long need(int number) {
    return jobs.get(number).gpus;
  }

  @Override
  public long duration(int number) {
    return jobs.get(number).duration;
  }

  @Override
  public long estimate(int number) {
    return jobs.get(number).limit;
  }

  @Override
  public Owner owner(int number) {
    return jobs.get(number).owner;
  }

  @Override
  public int array(int number) {
    return jobs.get(number).array;
  }

  @Override
  public SiteRules rules() {
    return rules;
  }

  @Override
  public int kind(int number) {
    return rules.kinds().indexOf(jobs.get(number).kind);
  }
}
