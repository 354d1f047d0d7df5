package dev.headroom.simulation.kueue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Listener;
import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.quota.Ledger;
import dev.headroom.simulation.site.Cohorts;
import dev.headroom.simulation.site.JobKind;
import dev.headroom.simulation.site.Machines;
import dev.headroom.simulation.site.SiteRules;
import dev.headroom.simulation.workload.JobColumns;
import dev.headroom.simulation.workload.RecordedJobs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Queues and jobs written in a line each.
 *
 * <p>A queue is its name, with {@code <PARENT} if it has one; its quotas, as {@code x=8}, with
 * {@code +2} for a borrowing limit and {@code -4} for a lending limit; and its options. A cohort
 * has a capital letter, and comes before its members. A job is {@code QUEUE:GPUS}, with any of
 * {@code p5} for its priority, {@code t3} for its arrival, {@code d9} for its length and {@code fx}
 * for its only flavor, each after a colon. By default the nth job comes at n, and runs for 1,000.
 */
final class TestSite implements JobColumns {

  private static final Pattern QUOTA = Pattern.compile("(\\w)=(\\d+)(?:\\+(\\d+))?(?:-(\\d+))?");

  final List<Ledger.Limit> quotas = new ArrayList<>();

  /** Of each quota, as NAME/FLAVOR. */
  final List<String> names = new ArrayList<>();

  final List<Cohorts.Queue> queues = new ArrayList<>();
  final List<JobKind> kinds = new ArrayList<>();

  private final Map<String, List<String>> holders = new LinkedHashMap<>();
  private final Map<String, String> parents = new HashMap<>();
  private final List<String> queueNames = new ArrayList<>();
  private final List<String> jobs;

  TestSite(String site, String jobList) {
    for (String holder : site.split("; *")) {
      List<String> words = List.of(holder.strip().split(" +"));
      String[] name = words.get(0).split("<");
      holders.put(name[0], words);
      parents.put(name[0], name.length > 1 ? name[1] : "");
      words.stream()
          .filter(QUOTA.asMatchPredicate())
          .forEach(quota -> number(name[0], quota.substring(0, 1)));
      if (Character.isLowerCase(name[0].charAt(0))) {
        queueNames.add(name[0]);
        queues.add(queue(name[0], words));
      }
    }
    jobs = List.of(jobList.split(" +"));
    for (int job = 0; job < jobs.size(); job++) {
      String queue = jobs.get(job).split(":")[0];
      String prefix = queue + "/" + option(job, "f", "");
      List<Integer> own =
          IntStream.range(0, names.size())
              .filter(quota -> names.get(quota).startsWith(prefix))
              .boxed()
              .toList();
      kinds.add(
          new JobKind(
              List.of(),
              0,
              JobKind.Partition.ONLY,
              null,
              null,
              new Cohorts.Claim(
                  queueNames.indexOf(queue),
                  own,
                  need(job),
                  Long.parseLong(option(job, "p", "0")))));
    }
  }

  Engine engine(RecordedJobs arrivals, Listener listener) {
    return PolicySpec.KUEUE.engine(
        quotas.stream().mapToLong(Ledger.Limit::most).sum(), 0, arrivals, Hardware.NONE, listener);
  }

  @Override
  public int size() {
    return jobs.size();
  }

  @Override
  public long submitTime(int job) {
    return Long.parseLong(option(job, "t", String.valueOf(job)));
  }

  @Override
  public long need(int job) {
    return Long.parseLong(jobs.get(job).split(":")[1]);
  }

  @Override
  public long duration(int job) {
    return Long.parseLong(option(job, "d", "1000"));
  }

  @Override
  public long estimate(int job) {
    return duration(job);
  }

  @Override
  public Owner owner(int job) {
    return Owner.UNKNOWN;
  }

  @Override
  public int kind(int job) {
    return kinds.indexOf(kinds.get(job));
  }

  @Override
  public SiteRules rules() {
    return new SiteRules(
        kinds, List.of(), List.of(), List.of(), Machines.UNKNOWN, new Cohorts(quotas, queues));
  }

  private String option(int job, String letter, String usual) {
    return Arrays.stream(jobs.get(job).split(":"))
        .skip(2)
        .filter(part -> part.startsWith(letter))
        .map(part -> part.substring(1))
        .findFirst()
        .orElse(usual);
  }

  private int number(String name, String flavor) {
    if (!names.contains(name + "/" + flavor)) {
      int parent =
          parents.getOrDefault(name, "").isEmpty()
              ? Ledger.NONE
              : number(parents.get(name), flavor);
      Matcher quota =
          QUOTA.matcher(
              holders.getOrDefault(name, List.of()).stream()
                  .filter(word -> word.startsWith(flavor + "="))
                  .findFirst()
                  .orElse("x=0"));
      assertThat(quota.matches()).isTrue();
      names.add(name + "/" + flavor);
      quotas.add(
          new Ledger.Limit(
              Long.parseLong(quota.group(2)),
              parent,
              limit(quota.group(3)),
              limit(quota.group(4))));
    }
    return names.indexOf(name + "/" + flavor);
  }

  private static long limit(String text) {
    return text == null ? Ledger.UNLIMITED : Long.parseLong(text);
  }

  private Cohorts.Queue queue(String name, List<String> options) {
    String root = name;
    while (!parents.getOrDefault(root, "").isEmpty()) {
      root = parents.get(root);
    }
    return new Cohorts.Queue(
        root.charAt(0),
        options.contains("strict"),
        options.contains("within-newer")
            ? Cohorts.Victims.LOWER_OR_NEWER_EQUAL_PRIORITY
            : options.contains("within") ? Cohorts.Victims.LOWER_PRIORITY : Cohorts.Victims.NEVER,
        options.contains("reclaim")
            ? Cohorts.Victims.ANY
            : options.contains("reclaim-lower")
                ? Cohorts.Victims.LOWER_PRIORITY
                : Cohorts.Victims.NEVER,
        options.contains("borrow-up-to-3") ? 3 : Cohorts.Queue.NEVER,
        new Cohorts.Search(
            !options.contains("next-to-borrow"),
            options.contains("stop-to-preempt"),
            options.contains("prefer-preemption")));
  }
}
