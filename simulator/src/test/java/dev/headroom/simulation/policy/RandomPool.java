package dev.headroom.simulation.policy;

import dev.headroom.simulation.api.Job;
import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.engine.Units;
import dev.headroom.simulation.site.JobKind;
import dev.headroom.simulation.site.Machines;
import dev.headroom.simulation.site.SiteRules;
import dev.headroom.simulation.workload.JobColumns;
import dev.headroom.simulation.workload.RecordedJobs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A seeded pool of jobs, rich in ties, empty jobs, wrong estimates and long queues. */
public record RandomPool(long capacity, long restartCost, List<Job> jobs) {
  public static RandomPool of(long seed, boolean powersOfTwo) {
    SplittableRandom random = new SplittableRandom(seed);
    boolean wide = seed % 8 == 0;
    long capacity =
        powersOfTwo ? 1L << random.nextInt(wide ? 9 : 5) : 1 + random.nextInt(wide ? 300 : 16);
    int longest = 1 + random.nextInt(random.nextBoolean() ? 6 : 200);
    int gap = 1 + random.nextInt(wide ? 2 : 1 + longest / 2);
    boolean exact = random.nextBoolean();
    double largeShare = random.nextDouble() * random.nextDouble();
    List<Job> jobs = new ArrayList<>();
    long time = random.nextInt(100) - 50;
    for (int number = 1 + random.nextInt(wide ? 300 : 70); number > 0; number--) {
      time += random.nextInt(gap + 1);
      long need =
          1 + random.nextLong(random.nextDouble() < largeShare ? capacity : Math.min(capacity, 2));
      long duration = random.nextInt(longest + 1);
      jobs.add(
          new Job(
              String.format("%04d", jobs.size()),
              time,
              powersOfTwo ? Long.highestOneBit(need) : need,
              duration,
              exact ? duration : random.nextInt(longest + 1)));
    }
    return new RandomPool(capacity, random.nextBoolean() ? 0 : 1 + random.nextInt(5), jobs);
  }

  /** Six users in three accounts of unequal size. */
  static Owner owner(int number) {
    int user = Math.floorMod(number * number / 3 + number, 6);
    return new Owner("u" + user, "a" + (user < 3 ? 0 : user < 5 ? 1 : 2));
  }

  /** Caps on two of the accounts, each large enough for its largest job. */
  Map<String, Long> caps() {
    Map<String, Long> caps = new HashMap<>(Map.of("a0", capacity / 2, "a1", capacity / 4));
    for (int number = 0; number < jobs.size(); number++) {
      long need = jobs.get(number).gpus();
      caps.computeIfPresent(owner(number).account(), (account, cap) -> Math.max(cap, need));
    }
    return caps;
  }

  RecordedJobs recorded() {
    return recorded(Map.of());
  }

  RecordedJobs recorded(Map<String, Long> caps) {
    return recorded(caps, 1);
  }

  /** Takes the need of a job of one GPU. */
  RecordedJobs recorded(Map<String, Long> caps, int perGpu) {
    return recorded(caps, perGpu, List.of());
  }

  private JobKind kind(int number, List<String> capped, boolean hasOutages) {
    int limit = capped.indexOf(owner(number).accountOrUser());
    return new JobKind(
        limit < 0 ? List.of() : List.of(new JobKind.Charge(limit, jobs.get(number).gpus(), true)),
        hasOutages ? jobs.get(number).estimate() : 0,
        JobKind.Partition.ONLY,
        null,
        null);
  }

  RecordedJobs recorded(Map<String, Long> caps, int perGpu, List<SiteRules.Outage> outages) {
    List<String> capped = List.copyOf(caps.keySet());
    List<JobKind> kinds =
        IntStream.range(0, jobs.size())
            .mapToObj(number -> kind(number, capped, !outages.isEmpty()))
            .toList();
    SiteRules rules =
        new SiteRules(
            kinds.stream().distinct().toList(),
            capped.stream()
                .map(
                    account ->
                        new SiteRules.Limit(
                            caps.get(account), SiteRules.Counts.RESOURCES, List.of()))
                .toList(),
            outages,
            List.of(),
            Machines.UNKNOWN);
    return new RecordedJobs(
        new JobColumns() {
          @Override
          public int size() {
            return jobs.size();
          }

          @Override
          public long submitTime(int number) {
            return jobs.get(number).submitTime();
          }

          @Override
          public long need(int number) {
            return jobs.get(number).gpus();
          }

          @Override
          public long duration(int number) {
            return jobs.get(number).duration();
          }

          @Override
          public long estimate(int number) {
            return jobs.get(number).estimate();
          }

          @Override
          public Owner owner(int number) {
            return RandomPool.owner(number);
          }

          @Override
          public int model(int number) {
            return number * number % 7 - 1;
          }

          @Override
          public Units units() {
            return new Units(1, 1, perGpu);
          }

          @Override
          public SiteRules rules() {
            return rules;
          }

          @Override
          public int kind(int number) {
            return rules.kinds().indexOf(kinds.get(number));
          }
        });
  }

  /**
   * Every policy that needs no nodes, and each that has settings again with times that these pools
   * reach. The unit follows each time.
   */
  public static List<PolicySpec> policies(String unit) {
    return Stream.concat(
            PolicySpec.all().stream().filter(policy -> !policy.has(PolicyType.Trait.CHOOSES_GPUS)),
            Stream.of(
                    "easy:order=largest",
                    "easy:order=smallest",
                    "easy:order=fairshare",
                    "easy:order=expansion",
                    "easy:order=wfp",
                    "conservative:window=0",
                    "conservative:window=20#",
                    "slurm:depth=3",
                    "slurm:age=1000:max-age=30#:size=700:window=90#",
                    "slurm:size=10:favor-small=true:depth=7",
                    "slurm:fairshare=1000:half-life=0",
                    "slurm:fairshare=100:age=50:max-age=100#:size=20:half-life=15#:depth=9",
                    "srpt-aged:after=0",
                    "srpt-aged:after=25#",
                    "las:threshold=7#",
                    "las:threshold=150#")
                .map(text -> PolicySpec.parse(text.replace("#", unit))))
        .toList();
  }
}
