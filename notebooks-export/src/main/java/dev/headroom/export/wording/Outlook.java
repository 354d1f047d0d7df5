package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.place.View;
import dev.headroom.data.user.Words;
import dev.headroom.simulation.boundary.Crossing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The one wording of a verdict: what a simulated scheduler would do to a pool's largest job, why,
 * and what would help.
 */
public record Outlook(PoolResult pool, String policy) {

  /** That of the policy with the worst verdict; empty if the pool was assessed under none. */
  public static Optional<Outlook> worst(PoolResult pool) {
    return pool.placements().stream()
        .map(row -> new Outlook(pool, row.policy()))
        .filter(Outlook::isAssessed)
        .max(
            Comparator.comparing(
                    (Outlook one) -> one.isAtRisk() && one.urgency() == VerdictRow.Urgency.NOW)
                .thenComparing(one -> pool.verdict(one.policy)));
  }

  /** One line on the whole run under a policy. */
  public static String headline(Results results, String policy) {
    List<Outlook> assessed =
        results.pools().stream()
            .map(pool -> new Outlook(pool, policy))
            .filter(Outlook::isAssessed)
            .toList();
    List<String> atRisk =
        assessed.stream().filter(Outlook::isAtRisk).map(one -> one.pool.shortName()).toList();
    if (assessed.isEmpty()) {
      return "No pool could be assessed "
          + (policy.startsWith("srpt")
              ? "for shortest-job-first."
              : "for the scheduler " + policy + ".");
    }
    String where =
        results.pools().size() == 1
            ? "this pool"
            : atRisk.size() > 3
                ? Words.count(atRisk.size()) + " of " + Words.count(assessed.size(), "pool")
                : Words.all(atRisk);
    return PolicyWords.premise(policy)
        + ", "
        + (atRisk.isEmpty()
            ? (assessed.size() == 1
                ? "the largest job would not starve."
                : "no pool would starve its largest job.")
            : "the largest job could starve in " + where + ".");
  }

  /** A verdict as the tables have it, but for the one that means none. */
  public static String name(Verdict verdict) {
    return verdict == Verdict.NOT_PLACED ? PoolStatus.NOT_ASSESSED.words() : Words.label(verdict);
  }

  /** The pools without a verdict, with a sentence for each reason. */
  public static List<String> notAssessed(Results results, String policy) {
    Function<PoolResult, List<String>> why =
        pool ->
            new Outlook(pool, policy).isAssessed()
                ? List.of()
                : List.of(
                    PlacementSentences.forSeveral(
                        new Outlook(pool, policy).busy(),
                        pool.row(),
                        results.placing().orElseThrow()));
    return PoolResult.bySentence(results.pools(), why).entrySet().stream()
        .map(
            reason ->
                "Not assessed: " + PoolResult.names(reason.getValue()) + ". " + reason.getKey())
        .toList();
  }

  public PlacementRow busy() {
    return pool.placement(policy, View.BUSY).orElseThrow();
  }

  public boolean isAssessed() {
    return pool.verdict(policy) != Verdict.NOT_PLACED;
  }

  public boolean isAtRisk() {
    return pool.verdict(policy).isAtRisk();
  }

  public VerdictRow.Urgency urgency() {
    return pool.verdictRow(policy).map(VerdictRow::urgency).orElse(VerdictRow.Urgency.UNKNOWN);
  }

  /** The verdict in a few plain words. */
  public String label() {
    if (isAtRisk()) {
      return (urgency() == VerdictRow.Urgency.NOW
              ? PoolStatus.AT_RISK_NOW
              : PoolStatus.AT_RISK_WHEN_BUSY)
          .words();
    }
    return !isAssessed() ? PoolStatus.NOT_ASSESSED.words() : isSlow() ? "slow when busy" : "safe";
  }

  /** For a pool at risk: the harm, its cause and what to do. */
  public String inBrief() {
    Double safe = pool.maxSafeGpus(policy);
    return PolicyWords.premise(policy)
        + ", "
        + (busy().jobStated() ? "a new job of " : "its job of ")
        + pool.amount(busy().jobGpus())
        + (pool.verdict(policy) == Verdict.PAST ? " would" : " could")
        + " starve, because that many are rarely free together. "
        + (safe == null ? "No size is safe." : "Admit at most " + Words.amount(safe) + ".");
  }

  /** The same with what it rests on, in paragraphs of one idea each. */
  public List<String> inFull() {
    if (!isAssessed()) {
      return List.of("Not assessed. " + pool.describe(busy()));
    }
    return (isAtRisk()
            ? Stream.of(why(), when(), admit(), remedies(), evidence())
            : Stream.of(whyClear(), admit(), when()))
        .filter(sentence -> !sentence.isEmpty())
        .toList();
  }

  /**
   * Harm starts before starvation does, so the safe job can be smaller than one that would not
   * starve.
   */
  private boolean isSlow() {
    return Objects.requireNonNullElse(pool.maxSafeGpus(policy), 0.0) < busy().jobGpus();
  }

  private String when() {
    PlacementRow busy = busy();
    String load = "While it has jobs, the pool is " + Words.share(pool.row().load()) + " in use";
    if (busy.criticalLoadOutcome() == Crossing.Outcome.BELOW_RANGE) {
      return load + ", and the job starves even under 5%.";
    }
    if (busy.criticalLoad() == null) {
      return load
          + (busy.criticalLoadOutcome() == null || isAtRisk()
              ? "."
              : ", and the job would not starve even at 95%.");
    }
    return load
        + ", and the job starves "
        + (urgency() == VerdictRow.Urgency.NOW ? "from " : "only from ")
        + Words.share(busy.criticalLoad())
        + " up.";
  }

  private String job(PlacementRow row) {
    return (row.jobStated() ? "A new job of " : "Its largest job of ")
        + pool.amount(row.jobGpus())
        + " takes "
        + Words.percent(row.ratio())
        + " of the pool";
  }

  private String whyClear() {
    String where =
        busy().verdict() == Verdict.CLEAR ? "even in a busy pool" : "by the published method";
    return job(busy())
        + (isSlow()
            ? ". It would not starve, but in a busy pool it could take over "
                + Words.amount(pool.options().placing().orElseThrow().maxSlowdown())
                + " times its own length to finish."
            : ", and would not starve, " + where + ".");
  }

  private String why() {
    PlacementRow row = atRisk().get(atRisk().size() - 1);
    String where =
        row.view() == View.BUSY
            ? "In a busy pool"
            : "With the published mix of jobs, though not with its own,";
    return job(row)
        + ". "
        + where
        + " "
        + starvation(row)
        + ", because that many "
        + pool.trace().resource().plural()
        + " are rarely free together.";
  }

  private static String starvation(PlacementRow row) {
    if (row.verdict() == Verdict.PAST) {
      return row.boundary() == null
          ? "such a job starves"
          : "a job over " + Words.percent(row.boundary()) + " starves";
    }
    return row.boundaryLow() == null || row.boundaryHigh() == null
        ? "such a job may starve"
        : "starvation begins somewhere from "
            + Words.percent(row.boundaryLow())
            + " to "
            + Words.percent(row.boundaryHigh());
  }

  private String admit() {
    VerdictRow verdict = pool.verdictRow(policy).orElseThrow();
    if (verdict.safeGpus() == null) {
      return "No size of job is safe at that load.";
    }
    return "Admit up to "
        + pool.amount(verdict.safeGpus())
        + ", for a job of the pool's mean length"
        + (verdict.safeLengthS() == null
            ? "."
            : " (" + Words.duration(verdict.safeLengthS()) + ").");
  }

  private String remedies() {
    List<String> remedies = new ArrayList<>();
    atRisk().stream()
        .filter(row -> row.easyKeepsUp() != null)
        .max(
            Comparator.comparingDouble(
                row -> Objects.requireNonNullElse(row.easySlowdown(), Double.MAX_VALUE)))
        .ifPresent(worst -> remedies.add(PlacementSentences.control(worst)));
    if (atRisk().stream().allMatch(row -> row.clearCapacityGpus() != null)) {
      remedies.add(
          "With "
              + pool.amount(
                  atRisk().stream()
                      .mapToDouble(row -> requireNonNull(row.clearCapacityGpus()))
                      .max()
                      .orElseThrow())
              + ", the job would not starve.");
    }
    return String.join(" ", remedies);
  }

  private String evidence() {
    long jobs = pool.row().jobsAtMaxRatio();
    if (atRisk().get(0).jobStated()) {
      return "";
    }
    String few = Words.count(jobs, "job") + (jobs == 1 ? " was" : " were") + " this large";
    return atRisk().stream().anyMatch(PlacementRow::frequencyFloored)
        ? "Only " + few + ", so the simulation assumed more."
        : few + ".";
  }

  private List<PlacementRow> atRisk() {
    return pool.placements().stream()
        .filter(row -> row.policy().equals(policy) && row.verdict().isAtRisk())
        .toList();
  }
}
