package dev.headroom.bridge.plan;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.PolicyWarnings;
import dev.headroom.bridge.replay.Replay;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.site.ReplayedSite;
import dev.headroom.bridge.site.RuleBook;
import dev.headroom.data.table.Millis;
import dev.headroom.data.user.Flags;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NoteCode;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.simulation.nodes.NodeLayout;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.PolicyType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Refuses a change that cannot be made to these pools, and notes one that cannot be made quite as
 * it was asked for.
 */
final class ChangeChecks {
  /** A draw holds the jobs that it adds, and their pieces, in the memory of one task. */
  private static final long MOST_NEW_JOBS = 20_000_000;

  /** A rate or a growth that comes out further than this from what was asked for gets a note. */
  static final double NOTABLE_MISS = 0.1;

  private final PlanTasks tasks;
  private final PlanInput input;
  private final PlanOptions options;
  private final LogFacts facts;
  private final Resource resource;
  private final Set<NoteRow> notes = new LinkedHashSet<>();

  private ChangeChecks(PlanTasks tasks, LogFacts facts, Resource resource) {
    this.tasks = tasks;
    this.facts = facts;
    this.resource = resource;
    input = tasks.input();
    options = input.options();
  }

  /** Needs no more than the pools' capacities, so it can come before any job is read. */
  static void requireNewJobsFit(
      PlannedPools pools, PlanOptions options, Resource resource, boolean mayBorrow) {
    for (Scenario scenario : options.scenarios()) {
      for (AddAtRate change : scenario.all(AddAtRate.class)) {
        if (change.milliGpus() > pools.capacity(scenario) && !mayBorrow) {
          throw UserError.invalid(
              change.option(),
              change.value(),
              "SIZExLENGTH@COUNT/week, with a size of at most the pool's "
                  + amount(resource, pools.capacity(scenario))
                  + "; --gpus tries a larger pool");
        }
      }
    }
  }

  static List<NoteRow> check(PlanTasks tasks, LogFacts facts, Resource resource) {
    ChangeChecks checks = new ChangeChecks(tasks, facts, resource);
    facts.members().forEach(checks::checkPool);
    checks.options.scenarios().forEach(checks::checkScenario);
    checks.options.all(MoreJobs.class).forEach(change -> change.check(checks));
    checks.checkTarget();
    checks
        .input
        .model(checks.input.pools().all(), Scenario.TODAY)
        .queues()
        .remarks()
        .forEach(
            remark -> checks.note(checks.input.pools().key(), NoteCode.SITE_NOT_AS_STATED, remark));
    checks.options.scenarios().stream()
        .filter(scenario -> !scenario.siteChanges().isEmpty())
        .forEach(checks::checkLimits);
    return List.copyOf(checks.notes);
  }

  private void checkPool(LogFacts.Member member) {
    PoolKey pool = member.pool().key();

    if (!options.merged().isEmpty()
        && facts.members().stream().anyMatch(other -> other.firstSubmit() > member.lastSubmit())) {
      throw new UserError(
          "The jobs of "
              + pool
              + " do not come in the same period as those of the other pools of "
              + options.mergeOption()
              + ", so joining"
              + " them would show nothing. Give logs of one period.");
    }
    if (member.leftOut() > 0) {
      note(
          pool,
          NoteCode.LARGER_THAN_CAPACITY,
          "Larger than today's capacity or their account's cap, and so left out of every scenario: "
              + Words.count(member.leftOut(), "job")
              + ".");
    }
    if (member.pending() > 0) {
      note(
          pool,
          NoteCode.PENDING_REPLAYED,
          "Still pending when the log ends, and counted as demand: "
              + Words.count(member.pending(), "job")
              + ". Their lengths are guessed from the jobs that ran, and today's figures hold their"
              + " waits so far.");
    }
    boolean usesLengths =
        !options.hasCohort()
            && options.scenarios().stream()
                .anyMatch(scenario -> !policy(scenario).has(PolicyType.Trait.RUNS_COHORTS));
    if (!member.unusableLimits().isEmpty() && usesLengths) {
      note(
          pool,
          NoteCode.FIDELITY_WITHOUT_LIMITS,
          member.unusableLimits()
              + ", so the scheduler was told each job's exact length. That flatters backfilling.");
    }
    for (Scenario scenario : options.scenarios()) {
      PolicySpec policy = policy(scenario);
      // The window that a change sets is the one to warn of.
      (scenario.equals(Scenario.TODAY) && options.scenarios().size() > 1
              ? OptionalDouble.empty()
              : policy.windowSeconds(Replay.UNITS))
          .ifPresent(
              window ->
                  PolicyWarnings.shortWindow(
                          policy.toString(),
                          window,
                          Millis.toSeconds(
                              Math.min(member.longestLimit(), scenario.site().maxTimeMillis())))
                      .ifPresent(text -> note(pool, NoteCode.SHORT_WINDOW, text)));
    }
  }

  private void checkScenario(Scenario scenario) {
    PolicySpec today = options.policy();
    if (scenario.hasCohort()
        && today != null
        && !today.has(PolicyType.Trait.RUNS_COHORTS)
        && !Calibration.LIKE_KUEUE.contains(today)) {
      note(
          "A cohort is run by kueue, which does not plan ahead. So this also shows a change of"
              + " scheduler, from "
              + today
              + "; --policy first-fit shows the lending alone.");
    }

    boolean onNodes =
        policy(scenario).runsOnNodes(input.hardware(input.pools().in(scenario), scenario));
    if (onNodes && input.pools().capacity(scenario) > NodeLayout.MOST_GPUS * JobRow.MILLI) {
      throw new UserError(
          "A pool on nodes can have up to "
              + Words.count(NodeLayout.MOST_GPUS, "GPU")
              + ". Give --gpus less.");
    }
    long largest = facts.largestJob(input, scenario);
    long capacity = input.pools().capacity(scenario);
    // A queue may borrow for a job, and its replay refuses one that could never start.
    if (largest > capacity && !input.model(input.pools().all(), scenario).queues().hasAny()) {
      throw new UserError(
          "In the scenario "
              + Words.quote(scenario.label())
              + ", a job of "
              + amount(resource, largest)
              + " could never start on "
              + amount(resource, capacity)
              + ". Give --gpus a capacity that holds it.");
    }
    List<MoreJobs.Amount> more = facts.amounts(input, scenario);
    double newJobs = more.stream().mapToDouble(MoreJobs.Amount::jobs).sum();
    double runMillis =
        facts.runMillis() + more.stream().mapToDouble(MoreJobs.Amount::runMillis).sum();
    if (newJobs + runMillis / (double) scenario.site().maxTimeMillis() > MOST_NEW_JOBS) {
      throw new UserError(
          "The scenario "
              + Words.quote(scenario.label())
              + " makes over "
              + Words.count(MOST_NEW_JOBS)
              + " new jobs or pieces of jobs, which is the limit. Ask for less, or take a part of"
              + " the log with --from and --to.");
    }
  }

  /** A replay lets a holder's only job run, which would hide that a limit shuts some jobs out. */
  private void checkLimits(Scenario scenario) {
    Map<String, Long> shutOut =
        tasks.once(
            sent -> {
              List<PoolRow> pools = sent.pools().all();
              Function<Scenario, RuleBook> book =
                  one ->
                      new RuleBook(
                          ReplayedSite.apart(
                              sent.model(pools, one), List.of(""), true, PolicySpec.FCFS),
                          Map.of());
              RuleBook before = book.apply(Scenario.TODAY);
              RuleBook after = book.apply(scenario);
              BiFunction<RuleBook, ReplayJob, Stream<String>> passed =
                  (rules, job) ->
                      rules.passedAlone(
                          job.owner(),
                          job.submission().request(),
                          job.milliGpus(),
                          job.timeLimit());
              return pools.stream()
                  .flatMap(pool -> sent.logged(pool).jobs().stream())
                  .filter(job -> passed.apply(before, job).findAny().isEmpty())
                  .flatMap(job -> passed.apply(after, job).limit(1))
                  .collect(
                      Collectors.groupingBy(
                          subject -> subject, TreeMap::new, Collectors.counting()));
            });
    shutOut.forEach(
        (subject, jobs) -> {
          throw new UserError(
              "In the scenario "
                  + Words.quote(scenario.label())
                  + ", "
                  + Words.count(jobs, "job")
                  + " of the log would pass this limit alone, and could never start: "
                  + subject
                  + ". Try a limit that holds them.");
        });
  }

  private void checkTarget() {
    Target target = options.target();
    if (target != null && target.group().isBand() && !facts.hasJobsOf(target.group())) {
      throw UserError.invalid(
          Flags.TARGET_BAND, Words.label(target.group()), "a size of job that the pool has");
    }
  }

  /** Any policy that a fit may choose is like easy in all that is checked here. */
  private PolicySpec policy(Scenario scenario) {
    return input.policy(
        scenario,
        new Model(Objects.requireNonNullElse(options.policy(), PolicySpec.EASY), 1, Holds.KEEP));
  }

  PlanTasks tasks() {
    return tasks;
  }

  PlanInput input() {
    return input;
  }

  LogFacts facts() {
    return facts;
  }

  String amount(long milliGpus) {
    return amount(resource, milliGpus);
  }

  void note(String text) {
    note(input.pools().key(), NoteCode.INEXACT_CHANGE, text);
  }

  private void note(PoolKey pool, NoteCode code, String text) {
    notes.add(new NoteRow(pool.trace(), pool.pool(), text, code));
  }

  private static String amount(Resource resource, long milliGpus) {
    return resource.amount((double) milliGpus / JobRow.MILLI);
  }
}
