package dev.headroom.bridge.advise;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.WaitCauseRow;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.kueue.KueueQueues;
import dev.headroom.ingest.kueue.QueueFiles;
import dev.headroom.ingest.kueue.QuotaHolder;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.Resource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns the quotas, the limits on borrowing and lending, and the strategies of Kueue's queues. */
record QueueKnobs(KueueQueues site, List<PoolRow> pools, Causes causes) {

  private static final int MOST_QUEUES = 2;
  private static final int MOST_LIMITS = 3;
  private static final int MOST_TO_JOIN = 20;
  private static final List<Double> MOVES = List.of(0.25, 0.5, 0.75);

  /** A limit on borrowing or on lending. */
  private record Bound(
      QuotaHolder queue, QuotaHolder.FlavorQuota quota, boolean onBorrowing, long most) {

    boolean isSubjectOf(WaitCauseRow row) {
      String subject = String.valueOf(row.subject());
      return subject.startsWith("ClusterQueue " + queue.name() + ": ")
          && subject.endsWith((onBorrowing ? "borrowed" : "lent") + " of flavor " + quota.flavor());
    }
  }

  List<Knob> all() {
    List<QuotaHolder> waiting =
        causes.notable(
            site.queues().values().stream(),
            (queue, row) -> row.pool().equals(queue.name()),
            MOST_QUEUES);
    List<Knob> knobs = new ArrayList<>();
    causes
        .notable(
            site.queues().values().stream().flatMap(QueueKnobs::bounds),
            Bound::isSubjectOf,
            MOST_LIMITS)
        .forEach(bound -> knobs.add(raise(bound)));
    waiting.forEach(taker -> givers(taker).forEach(giver -> knobs.add(move(giver, taker))));
    waiting.forEach(queue -> knobs.addAll(List.of(strategy(queue), reclaim(queue))));
    knobs.add(cohort());
    waiting.forEach(queue -> knobs.add(purchase(queue)));
    return knobs;
  }

  private static Stream<Bound> bounds(QuotaHolder queue) {
    return patchable(queue)
        .flatMap(
            quota ->
                Stream.concat(
                    Stream.ofNullable(quota.borrowingLimit())
                        .map(most -> new Bound(queue, quota, true, most)),
                    Stream.ofNullable(quota.lendingLimit())
                        .map(most -> new Bound(queue, quota, false, most))));
  }

  private static Knob raise(Bound bound) {
    String field = bound.onBorrowing ? "borrowingLimit" : "lendingLimit";
    String which =
        "the "
            + (bound.onBorrowing ? "borrowing" : "lending")
            + " limit of "
            + bound.queue.name()
            + " on "
            + bound.quota.flavor();
    long doubled = Math.max(2 * bound.most, wholeGpus(bound.quota.nominal() / 2.0));
    Step lifted =
        QueuePatch.ofQuota(bound.queue, bound.quota, field, bound.most, null)
            .saying("lift " + which);
    Step raised =
        QueuePatch.ofQuota(bound.queue, bound.quota, field, bound.most, doubled)
            .saying(
                "raise "
                    + which
                    + " from "
                    + Words.amount((double) bound.most / JobRow.MILLI)
                    + " to "
                    + gpus(doubled));
    // Kueue refuses to lend more than the quota.
    boolean mayRaise =
        doubled > bound.most && (bound.onBorrowing || doubled < bound.quota.nominal());
    return Knob.of(
        (mayRaise ? Stream.of(raised, lifted) : Stream.of(lifted)).map(Step::raisingLimit));
  }

  /** The queues that have most to spare, among those with a flavor that the taker has. */
  private List<QuotaHolder> givers(QuotaHolder taker) {
    return site.queues().values().stream()
        .filter(giver -> !giver.equals(taker) && sharedQuota(giver, taker).isPresent())
        .sorted(Comparator.comparingDouble(giver -> -spare(giver)))
        .limit(MOST_QUEUES)
        .toList();
  }

  private Knob move(QuotaHolder giver, QuotaHolder taker) {
    QuotaHolder.FlavorQuota given = sharedQuota(giver, taker).orElseThrow();
    QuotaHolder.FlavorQuota taken =
        patchable(taker)
            .filter(quota -> quota.flavor().equals(given.flavor()))
            .findFirst()
            .orElseThrow();
    return Knob.of(
        MOVES.stream()
            .map(share -> wholeGpus(share * Math.min(spare(giver), (double) given.nominal())))
            .filter(moved -> moved > 0)
            .map(
                moved -> {
                  long left = given.nominal() - moved;
                  Step step =
                      nominal(giver, given, left)
                          .plus(nominal(taker, taken, taken.nominal() + moved));
                  Long lent = given.lendingLimit();
                  return (lent == null || lent <= left
                          ? step
                          : QueuePatch.ofQuota(giver, given, "lendingLimit", lent, left).plus(step))
                      .saying(
                          "move quota for "
                              + gpus(moved)
                              + " of "
                              + given.flavor()
                              + " from "
                              + giver.name()
                              + " to "
                              + taker.name());
                }));
  }

  private static Knob strategy(QuotaHolder queue) {
    String other = queue.hasDefault(QuotaHolder.STRATEGY) ? "StrictFIFO" : "BestEffortFIFO";
    return Knob.of(
        Stream.of(
            QueuePatch.ofSetting(queue, QuotaHolder.STRATEGY, other)
                .saying("make " + queue.name() + " " + other)));
  }

  private static Knob reclaim(QuotaHolder queue) {
    return Knob.of(
        queue.cohort().isEmpty() || !queue.hasDefault(QuotaHolder.RECLAIM)
            ? Stream.empty()
            : Stream.of(
                reclaiming(queue)
                    .saying("let " + queue.name() + " reclaim the quota that it lends")));
  }

  private static Step reclaiming(QuotaHolder queue) {
    return QueuePatch.ofSetting(queue, QuotaHolder.RECLAIM, "Any")
        .withCaveat(
            "A job on borrowed GPUs is then evicted when their queue needs them, and starts"
                + " again.");
  }

  /** The queues that are in no cohort join one. */
  private Knob cohort() {
    List<QuotaHolder> alone =
        site.queues().values().stream()
            .filter(queue -> queue.cohort().isEmpty() && queue.nominal() > 0)
            .toList();
    Optional<String> present =
        site.queues().values().stream()
            .map(QuotaHolder::cohort)
            .filter(name -> !name.isEmpty())
            .findFirst();
    String cohort = present.orElse("shared");
    if (alone.size() < (present.isPresent() ? 1 : 2) || alone.size() > MOST_TO_JOIN) {
      return Knob.of(Stream.empty());
    }
    return Knob.of(
        alone.stream()
            .map(queue -> QueuePatch.ofCohort(queue, cohort).plus(reclaiming(queue)))
            .reduce(Step::plus)
            .stream()
            .map(
                step ->
                    step.saying(
                            "let "
                                + Words.some(alone.stream().map(QuotaHolder::name).toList(), 3)
                                + " borrow and reclaim, in the cohort "
                                + cohort)
                        .raisingLimit()));
  }

  private static Knob purchase(QuotaHolder queue) {
    return Knob.of(
        patchable(queue).max(Comparator.comparingLong(QuotaHolder.FlavorQuota::nominal)).stream()
            .flatMap(
                quota ->
                    NodeKnobs.PURCHASES.stream()
                        .map(
                            share ->
                                Math.max(JobRow.MILLI, wholeGpus(share * (double) queue.nominal())))
                        .map(
                            more ->
                                nominal(queue, quota, quota.nominal() + more)
                                    .saying(
                                        "add "
                                            + gpus(more)
                                            + " of "
                                            + quota.flavor()
                                            + " to "
                                            + queue.name())
                                    .adding(more / JobRow.MILLI)
                                    .withCaveat(
                                        "Raise the quota only once the nodes are there."))));
  }

  private static Step nominal(QuotaHolder queue, QuotaHolder.FlavorQuota quota, long amount) {
    Step step = QueuePatch.ofQuota(queue, quota, "nominalQuota", quota.nominal(), amount);
    return queue.unmodelled().containsKey(QueueFiles.OTHER_QUOTAS)
        ? step.withCaveat(
            "Change the quotas on CPUs and memory in proportion, or they may bind instead.")
        : step;
  }

  /** The giver's largest quota of a flavor that the taker has too. */
  private static Optional<QuotaHolder.FlavorQuota> sharedQuota(
      QuotaHolder giver, QuotaHolder taker) {
    return patchable(giver)
        .filter(quota -> taker.paths().containsKey(quota.flavor()))
        .max(Comparator.comparingLong(QuotaHolder.FlavorQuota::nominal));
  }

  private static Stream<QuotaHolder.FlavorQuota> patchable(QuotaHolder queue) {
    return queue.quotas().stream().filter(quota -> queue.paths().containsKey(quota.flavor()));
  }

  /** What it leaves unused on average, in thousandths of a GPU. */
  private double spare(QuotaHolder queue) {
    return (double) queue.nominal()
        - JobRow.MILLI
            * pools.stream()
                .filter(pool -> pool.pool().equals(queue.name()))
                .mapToDouble(PoolRow::meanGpus)
                .sum();
  }

  private static long wholeGpus(double milliGpus) {
    return JobRow.MILLI * (long) Math.floor(milliGpus / JobRow.MILLI);
  }

  private static String gpus(long milliGpus) {
    return Resource.GPU.amount((double) milliGpus / JobRow.MILLI);
  }
}
