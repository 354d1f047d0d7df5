package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.waits.Band;
import dev.headroom.analysis.waits.LongWaitRow;
import dev.headroom.analysis.waits.WaitCaveatRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.data.user.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the log itself shows: whether large jobs starve, and why they wait. */
public final class WaitSentences {

  private WaitSentences() {}

  public static final String NO_WAITS =
      "No pool has recorded waits: that takes submit and start times.";

  /** What the sentences mean by large and by starved. */
  public static String terms(Results results) {
    return "A large job takes a quarter of its pool or more, and a starved one waited over "
        + maxWait(results.options())
        + " (--max-wait).";
  }

  /** The pools that have recorded waits, those with the most starved large jobs first. */
  public static List<PoolResult> walked(Results results) {
    return results.pools().stream()
        .filter(pool -> pool.waits().all().isPresent())
        .sorted(
            Comparator.comparingLong(
                pool -> -pool.waits().large().map(WaitRow::starvedJobs).orElse(0L)))
        .toList();
  }

  /** Empty if the pool has no recorded waits. */
  public static Optional<String> of(PoolResult pool) {
    return pool.waits()
        .all()
        .map(all -> (starvation(pool, all) + " " + neverRan(pool).orElse("")).strip());
  }

  /** What a pool's causes rest on, where that is doubtful. */
  public static List<String> caveats(PoolResult pool) {
    return pool.waits().caveats().stream()
        .filter(row -> pool.waits().all().isPresent())
        .map(row -> caveat(row.caveat()))
        .toList();
  }

  /**
   * The same without those that only follow from an inferred capacity or from first attempts, which
   * are said of the whole run.
   */
  public static List<String> ownCaveats(PoolResult pool) {
    List<String> general =
        List.of(
            caveat(WaitCaveatRow.Kind.INFERRED_CAPACITY),
            caveat(WaitCaveatRow.Kind.FIRST_ATTEMPTS));
    return caveats(pool).stream().filter(caveat -> !general.contains(caveat)).toList();
  }

  static String caveat(WaitCaveatRow.Kind kind) {
    return switch (kind) {
      case INFERRED_CAPACITY ->
          "The causes rest on a capacity that is estimated from peak use. If the real one is"
              + " larger, less of the waiting was for lack of room.";
      case SHARED_NODES ->
          "The pool shares nodes with another, and no file lists them. Waiting that reads as"
              + " unexplained may be a full pool.";
      case POOLED_BY_OWNER ->
          "The pool is an owner's jobs and not hardware, so what was free in it, and with that each"
              + " cause, may be made up.";
      case FIRST_ATTEMPTS ->
          "Later attempts count as free room, so waiting that reads as unexplained may be a full"
              + " pool. Name the log as INPUT.";
      case UNKNOWN_PLACES ->
          "At times the log does not say which of the stated nodes a job was on, or puts more on a"
              + " node than it has. Waiting at those times is judged by counting alone, and never"
              + " put down to scattered GPUs.";
      case CUT_BY_WINDOW ->
          "The log could not be read beyond --from and --to, so waiting near the window's edges may"
              + " have the wrong cause. Name the log as INPUT.";
    };
  }

  /**
   * What is to be said under a pool's causes: how its large jobs differ, and whether the causes
   * fall short.
   */
  public static String beyondCauses(PoolResult pool) {
    CauseShares all = pool.waits().shares(Band.ALL);
    CauseShares large = pool.waits().shares(Band.LARGE.label());
    String ofLarge = "";
    if (!large.all().isEmpty() && !large.equals(all)) {
      WaitRow row = pool.waits().large().orElseThrow();
      ofLarge =
          "Large jobs waited "
              + Words.duration(row.meanWaitS())
              + " on average: "
              + large.greatest(large.all().get(0).share() > 0.8 ? 1 : 2).stream()
                  .map(CauseShares.Share::phrase)
                  .collect(Collectors.joining("; "))
              + ".";
    }
    return (ofLarge
            + (all.isMostlyUnexplained()
                ? " Most of the waiting is unexplained, so no remedy can be named. The log may lack"
                    + " a part of the load."
                : ""))
        .strip();
  }

  public static String maxWait(Results.Options options) {
    double seconds = options.maxWaitSeconds();
    return seconds >= 3_600 ? Words.amount(seconds / 3_600) + " h" : Words.amount(seconds) + " s";
  }

  private static String starvation(PoolResult pool, WaitRow all) {
    WaitRow large = pool.waits().large().orElse(null);
    long others = all.starvedJobs() - (large == null ? 0 : large.starvedJobs());
    String rest = others == 0 ? "" : " " + Words.count(others, "other job") + " starved.";
    if (large == null) {
      return "It has no large job." + rest;
    }
    if (large.starvedJobs() == 0) {
      return "No large job starved; the longest wait of one was "
          + Words.duration(large.longestWaitS())
          + "."
          + rest;
    }
    return "Large jobs are starving: "
        + Words.count(large.starvedJobs())
        + " of "
        + Words.count(large.jobs() + large.neverStartedJobs())
        + " waited over "
        + maxWait(pool.options())
        + ", for up to "
        + Words.duration(large.longestWaitS())
        + (large.starvedPendingJobs() == 0
            ? "."
            : ", and "
                + Words.count(large.starvedPendingJobs())
                + " had still not started when the log ended.")
        + rest;
  }

  /**
   * Where no large job that started has starved, the one to learn from is the one that waited
   * longest without a start.
   */
  static Optional<CauseShares.Share> causeOfLongestPending(PoolResult pool) {
    return longestPending(pool)
        .map(
            job ->
                new CauseShares.Share(
                    new Reason(
                        requireNonNull(job.mainCause()),
                        Objects.requireNonNullElse(job.subject(), ""),
                        Objects.equals(job.inferred(), true)),
                    false,
                    requireNonNull(job.mainCauseS()) / job.waitS()));
  }

  private static Optional<LongWaitRow> longestPending(PoolResult pool) {
    double maxWait = pool.options().maxWaitSeconds();
    if (pool.waits().large().map(WaitRow::maxWaitS).orElse(0.0) > maxWait) {
      return Optional.empty();
    }
    return pool.waits().longest().stream()
        .filter(job -> job.band() == Band.LARGE && job.waitS() > maxWait)
        .findFirst()
        .filter(job -> job.mainCause() != null);
  }

  private static Optional<String> neverRan(PoolResult pool) {
    return longestPending(pool)
        .map(
            job ->
                "Of the longest, job "
                    + Words.quote(job.jobId())
                    + ", the main cause was "
                    + causeOfLongestPending(pool).orElseThrow().phrase()
                    + ".");
  }
}
