package dev.headroom.export.advise;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.advise.AdviceRow;
import dev.headroom.bridge.advise.AdviceTables;
import dev.headroom.bridge.advise.AdvisedChangeRow;
import dev.headroom.bridge.advise.Goal;
import dev.headroom.bridge.plan.PlanAccountRow;
import dev.headroom.bridge.plan.PlannedPools;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.Resource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * One advised change, in words.
 *
 * @param ranks its row for each goal that it serves, that of the goal that it serves best first
 * @param effects on each pool and size of job
 */
record Advice(
    List<AdvisedChangeRow> ranks,
    List<AdviceRow> effects,
    List<PlanAccountRow> accounts,
    Resource resource) {

  /** A smaller rise is left to the tables. */
  private static final double NOTABLE_RISE = 0.05;

  private static final int MOST_PAYERS = 2;

  static Advice of(List<AdvisedChangeRow> ranks, AdviceTables tables, Resource resource) {
    AdvisedChangeRow first = ranks.get(0);
    return new Advice(
        ranks,
        tables.effects().stream()
            .filter(
                row ->
                    row.trace().equals(first.trace())
                        && row.change().equals(first.change())
                        && row.goal() == first.goal())
            .toList(),
        tables.accounts().stream()
            .filter(
                row -> row.trace().equals(first.trace()) && row.scenario().equals(first.change()))
            .toList(),
        resource);
  }

  AdvisedChangeRow first() {
    return ranks.get(0);
  }

  String title() {
    return StringUtils.capitalize(first().summary());
  }

  /** For each goal, what its jobs gain and whether the log's last third bears that out. */
  List<String> gains() {
    return ranks.stream()
        .map(
            rank -> {
              AdviceRow own =
                  effects.stream()
                      .filter(
                          row -> row.key().equals(rank.key()) && row.band() == rank.goal().jobs())
                      .findFirst()
                      .orElseThrow();
              return StringUtils.capitalize(jobs(rank.goal()))
                  + " would wait "
                  + Words.duration(own.meanDelayS())
                  + " on average, down from "
                  + Words.duration(own.meanDelayBeforeS())
                  + (own.stillGrowing()
                      ? ", though their queue would still be growing when the log ends. "
                      : ". ")
                  + check(rank);
            })
        .toList();
  }

  /** What has to be bought, who waits longer, and what one user could hold. */
  String price() {
    List<String> sentences = new ArrayList<>();
    sentences.add(
        first().addedGpus() == 0
            ? "It needs no new " + resource.plural() + "."
            : "It needs " + resource.amount((double) first().addedGpus()) + " more.");
    List<String> payers =
        Stream.of(sizesThatPay(), accountsThatPay())
            .filter(some -> !some.isEmpty())
            .map(some -> Words.some(some, MOST_PAYERS))
            .toList();
    sentences.add(
        payers.isEmpty()
            ? "No size of job and no account would wait over 5% longer."
            : "These would wait longer: " + String.join("; ", payers) + ".");
    Double share = first().userShare();
    if (share != null) {
      sentences.add(
          "One user would hold up to "
              + Words.percent(share)
              + (share > 1 ? " of the quota of " : " of ")
              + first().userSharePool()
              + " (today "
              + Words.percent(requireNonNull(first().userShareBefore()))
              + ").");
    }
    return String.join(" ", sentences);
  }

  /** The rows of single pools and single sizes. */
  List<AdviceRow> bySize() {
    return effects.stream()
        .filter(row -> row.band().isBand() && !row.pool().equals(PlannedPools.WHOLE_SITE))
        .toList();
  }

  /** As in "small jobs", with their pool where the change bears on several. */
  String sizeOfJob(AdviceRow row) {
    return Words.label(row.band())
        + " jobs"
        + (bySize().stream().allMatch(other -> other.pool().equals(row.pool()))
            ? ""
            : " in " + row.pool());
  }

  static String jobs(Goal goal) {
    return goal == Goal.ALL ? "jobs" : "large jobs";
  }

  private static String check(AdvisedChangeRow rank) {
    return switch (rank.check()) {
      case CONFIRMED -> "The log's last third confirms it.";
      case TOO_FEW_JOBS ->
          "The log's last third has "
              + (rank.lateJobs() == 0 ? "none of them" : "only " + rank.lateJobs() + " of them")
              + ", too few to confirm it.";
      case WAITING_IN_ONE_PERIOD ->
          "Nearly all their waiting lies in one part of the log, so no other part can confirm it.";
      case NOT_CONFIRMED -> "The log's last third does not confirm it, so it may be chance.";
    };
  }

  private List<String> sizesThatPay() {
    return payers(
        bySize().stream()
            .map(row -> new Payer(sizeOfJob(row), row.meanDelayBeforeS(), row.meanDelayS())));
  }

  /** What a change does to a few jobs is chance. */
  private List<String> accountsThatPay() {
    return payers(
        accounts.stream()
            .filter(row -> row.jobs() >= Goal.ALL.fewestToConfirm())
            .map(
                row ->
                    new Payer(
                        "account " + row.account(), row.meanDelayBeforeS(), row.meanDelayS())));
  }

  private record Payer(String name, double before, double after) {}

  /** The greatest rise first. */
  private static List<String> payers(Stream<Payer> all) {
    return all.filter(
            payer ->
                payer.after > (1 + NOTABLE_RISE) * payer.before
                    && !Words.duration(payer.after).equals(Words.duration(payer.before)))
        .sorted(Comparator.comparingDouble(payer -> payer.before - payer.after))
        .map(
            payer ->
                payer.name
                    + " ("
                    + Words.duration(payer.before)
                    + " to "
                    + Words.duration(payer.after)
                    + ")")
        .toList();
  }
}
