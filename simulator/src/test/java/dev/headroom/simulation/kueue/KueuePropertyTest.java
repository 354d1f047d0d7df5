package dev.headroom.simulation.kueue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Listener;
import dev.headroom.simulation.quota.Ledger;
import dev.headroom.simulation.site.Cohorts;
import dev.headroom.simulation.workload.RecordedJobs;
import dev.headroom.simulation.workload.Schedule;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random trees of cohorts with random limits and policies, checked without the ledger. */
class KueuePropertyTest {

  private static final int SITES = 4 * Integer.getInteger("headroom.randomCases", 100);
  private static final List<String> OPTIONS =
      List.of(
          "strict",
          "within",
          "within-newer",
          "reclaim",
          "reclaim-lower",
          "borrow-up-to-3",
          "next-to-borrow",
          "stop-to-preempt",
          "prefer-preemption");

  /** Keeps what each queue holds, and checks it at every start. */
  private static final class Auditor implements Listener {
    final TestSite site;
    final long[] held;
    final int[] quotaOfJob;
    final long[] starts;
    int finished;
    int evictions;

    Auditor(TestSite site) {
      this.site = site;
      held = new long[site.quotas.size()];
      quotaOfJob = new int[site.size()];
      starts = new long[site.size()];
    }

    @Override
    public void started(Engine engine, int job) {
      int tag = engine.jobs().tag(job);
      quotaOfJob[tag] = ((KueuePolicy) engine.policy()).quotaOf(job);
      starts[tag] = engine.now();
      assertThat(site.kinds.get(tag).claim().quotas()).contains(quotaOfJob[tag]);
      held[quotaOfJob[tag]] += site.need(tag);
      assertThat(isWithinLimits()).as("at %d", engine.now()).isTrue();
    }

    @Override
    public void preempted(Engine engine, int job) {
      held[quotaOfJob[engine.jobs().tag(job)]] -= engine.need(job);
      evictions++;
    }

    @Override
    public void finished(Engine engine, int job) {
      int tag = engine.jobs().tag(job);
      held[quotaOfJob[tag]] -= site.need(tag);
      assertThat(engine.now() - starts[tag]).isEqualTo(site.duration(tag));
      finished++;
    }

    boolean isWithinLimits() {
      return IntStream.range(0, held.length)
          .allMatch(
              quota ->
                  -surplus(quota)
                      <= (site.quotas.get(quota).parent() == Ledger.NONE
                          ? 0
                          : site.quotas.get(quota).mayBorrow()));
    }

    /**
     * What is left of a quota and of all that its members give it. A member gives at most its
     * lending limit, and one that borrows gives less than nothing.
     */
    private long surplus(int quota) {
      return site.quotas.get(quota).most()
          - held[quota]
          + IntStream.range(0, held.length)
              .filter(member -> site.quotas.get(member).parent() == quota)
              .mapToLong(member -> Math.min(surplus(member), site.quotas.get(member).mayLend()))
              .sum();
    }

    boolean wouldFit(int quota, long gpus) {
      held[quota] += gpus;
      boolean fits = isWithinLimits();
      held[quota] -= gpus;
      return fits;
    }
  }

  @Test
  void noQuotaOrLimitIsEverPassedAndEveryJobEndsWithAWholeRun() {
    int evictions = 0;
    for (int seed = 0; seed < SITES; seed++) {
      TestSite site = random(seed, OPTIONS);
      RecordedJobs jobs = new RecordedJobs(site);
      Auditor auditor = new Auditor(site);
      jobs.run(site.engine(jobs, auditor));
      assertThat(auditor.finished).as("seed %d", seed).isEqualTo(site.size());
      evictions += auditor.evictions;
    }
    assertThat(evictions).isGreaterThan(SITES);
  }

  @Test
  void underBestEffortNoJobWaitsThatTheLimitsWouldAdmit() {
    for (int seed = 0; seed < SITES; seed++) {
      TestSite site = random(seed, OPTIONS.subList(1, OPTIONS.size()));
      RecordedJobs jobs = new RecordedJobs(site);
      Auditor auditor = new Auditor(site);
      Engine engine = site.engine(jobs, auditor);
      for (int next = 0; next < site.size(); next++) {
        engine.advanceTo(site.submitTime(next));
        jobs.submit(next, engine);
        engine.runThrough(engine.now());
        for (int job : engine.jobs().inArrivalOrder()) {
          Cohorts.Claim claim = site.kinds.get(engine.jobs().tag(job)).claim();
          assertThat(
                  engine.jobs().isRunning(job)
                      || claim.quotas().stream()
                          .noneMatch(quota -> auditor.wouldFit(quota, claim.amount())))
              .as("seed %d", seed)
              .isTrue();
        }
      }
    }
  }

  /** Without preemption, since a fork also tries again what its engine had set aside. */
  @Test
  void aForkGoesOnAsTheEngineWouldHave() {
    for (int seed = 0; seed < SITES; seed++) {
      TestSite site = random(seed, List.of("strict", "next-to-borrow"));
      RecordedJobs jobs = new RecordedJobs(site);
      Schedule whole = new Schedule(site.size());
      jobs.run(site.engine(jobs, whole));
      Schedule forked = new Schedule(site.size());
      Engine engine = site.engine(jobs, forked);
      for (int next = 0; next < site.size(); next++) {
        engine.advanceTo(site.submitTime(next));
        jobs.submit(next, engine);
        engine = next == site.size() / 2 ? engine.fork(forked) : engine;
      }
      engine.drain(Long.MAX_VALUE);
      assertThat(IntStream.range(0, site.size()).mapToObj(forked::end))
          .as("seed %d", seed)
          .isEqualTo(IntStream.range(0, site.size()).mapToObj(whole::end).toList());
    }
  }

  /** Every queue has 4 GPUs or more of the flavor x, and no job needs more than that. */
  private static TestSite random(long seed, List<String> options) {
    SplittableRandom random = new SplittableRandom(seed);
    StringBuilder site =
        new StringBuilder(
            "R x="
                + random.nextInt(3)
                + "; C<R"
                + quota("x", 0, random)
                + "; D"
                + (random.nextBoolean() ? "<R" : "")
                + quota("y", 0, random));
    int queues = 1 + random.nextInt(5);
    for (int queue = 0; queue < queues; queue++) {
      site.append("; ")
          .append((char) ('a' + queue))
          .append(List.of("", "<R", "<C", "<C", "<D").get(random.nextInt(5)));
      site.append(random.nextBoolean() ? quota("y", 0, random) : "").append(quota("x", 4, random));
      options.stream()
          .filter(option -> random.nextInt(3) == 0)
          .forEach(option -> site.append(' ').append(option));
    }
    StringBuilder jobs = new StringBuilder();
    for (int job = 0, time = 0; job < 80; job++, time += random.nextInt(4)) {
      jobs.append((char) ('a' + random.nextInt(1 + random.nextInt(queues))))
          .append(':')
          .append(1 + random.nextInt(4))
          .append(":p")
          .append(2 * random.nextInt(4))
          .append(":t")
          .append(time)
          .append(":d")
          .append(random.nextInt(30))
          .append(random.nextInt(5) == 0 ? ":fx " : " ");
    }
    return new TestSite(site.toString(), jobs.toString());
  }

  private static String quota(String flavor, int least, SplittableRandom random) {
    return " "
        + flavor
        + "="
        + (least + random.nextInt(6))
        + (random.nextInt(3) == 0 ? "+" + random.nextInt(5) : "")
        + (random.nextInt(3) == 0 ? "-" + random.nextInt(5) : "");
  }
}
