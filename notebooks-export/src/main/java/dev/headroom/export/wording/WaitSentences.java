package dev.headroom.export.wording;

import dev.headroom.analysis.waits.Band;
import dev.headroom.analysis.waits.Cause;
import dev.headroom.analysis.waits.WaitCaveatRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.data.user.Words;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the log itself shows: whether large jobs starve, why they wait, and what kind of remedy
 * fits.
 */
public final class WaitSentences {
  /** A mean wait under this is the scheduler's own pace, and no trouble. */
  private static final double NOTICEABLE_WAIT_SECONDS = 60;

  /** These put in doubt how much room a pool had. */
  private static final Set<WaitCaveatRow.Kind> DOUBTS_ABOUT_ROOM =
      Set.of(
          WaitCaveatRow.Kind.INFERRED_CAPACITY,
          WaitCaveatRow.Kind.SHARED_NODES,
          WaitCaveatRow.Kind.POOLED_BY_OWNER);

  private WaitSentences() {}

  /** One line on the whole run. */
  public static String headline(Results results) {
    List<PoolResult> walked = walked(results);
    long starving = walked.stream().filter(pool -> pool.waits().hasStarvedLargeJobs()).count();
    if (walked.isEmpty()) {
      return "No pool has recorded waits: that takes submit and start times.";
    }
    String where = starving == 0 ? "no large job starved" : "large jobs are starving";
    if (walked.size() > 1) {
      where +=
          " in "
              + (starving == 0 ? "any" : Words.count(starving))
              + " of the "
              + Words.count(walked.size())
              + " pools with recorded waits";
    }
    return "Under the cluster's own scheduler, " + where + ".";
  }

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

  /** The pools to tell of first: those that starve large jobs, or else the only one with waits. */
  public static List<PoolResult> notable(Results results) {
    List<PoolResult> walked = walked(results);
    return walked.stream()
        .filter(pool -> walked.size() == 1 || pool.waits().hasStarvedLargeJobs())
        .toList();
  }

  /** Empty if the pool has no recorded waits. */
  public static Optional<String> of(PoolResult pool) {
    return pool.waits().all().map(all -> starvation(pool, all) + " " + cause(pool, all));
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
          "The causes rest on a capacity that is inferred from the peak. If the real one is larger,"
              + " more of the waiting was held or behind.";
      case SHARED_NODES ->
          "The pool shares nodes with another, whose jobs count as free room here. Waiting that"
              + " reads as held may be a full pool.";
      case POOLED_BY_OWNER ->
          "The pool is an owner's jobs and not hardware, so what was free in it, and with that each"
              + " cause, may be made up.";
      case FIRST_ATTEMPTS ->
          "Later attempts count as free room, so waiting that reads as held may be a full pool. Use"
              + " --attempts all.";
      case UNKNOWN_PLACES ->
          "At times the log does not say which of the stated nodes a job was on, or puts more on a"
              + " node than it has. Waiting at those times is judged by counting alone, and is"
              + " never fragmented.";
      case CUT_BY_WINDOW ->
          "The log could not be read beyond --from and --to, so waiting near the window's edges may"
              + " have the wrong cause. Name the log as INPUT.";
    };
  }

  /** The causes to show for some pools: fragmented only where one of them has any. */
  public static List<Cause> causes(List<PoolResult> pools) {
    boolean anyFragmented =
        pools.stream()
            .flatMap(pool -> pool.waits().all().stream())
            .anyMatch(all -> all.seconds(Cause.FRAGMENTED) > 0);
    return Arrays.stream(Cause.values())
        .filter(cause -> anyFragmented || cause != Cause.FRAGMENTED)
        .toList();
  }

  /** A cause in plain words, to follow "it waited while". */
  public static String meaning(Cause cause) {
    return switch (cause) {
      case FULL -> "older jobs filled the pool";
      case OVERTAKEN -> "later jobs held the room that was needed";
      case FRAGMENTED -> "there was room, but in pieces on too many nodes";
      case BEHIND -> "there was room, but an older job was blocked";
      case HELD -> "there was room and nothing was blocked";
    };
  }

  static String maxWait(Results.Options options) {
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

  private static String cause(PoolResult pool, WaitRow all) {
    Optional<String> neverRan = neverRan(pool);
    if (neverRan.isPresent()) {
      return neverRan.get();
    }
    WaitRow row = pool.waits().large().filter(WaitSentences::isNoticeable).orElse(all);
    Cause main = row.mainCause();
    if (main == null || !isNoticeable(row)) {
      return "The jobs that started hardly waited.";
    }
    return (row.equals(all) ? "Jobs" : "Large jobs")
        + " waited "
        + Words.duration(row.waitS() / (double) row.jobs())
        + " on average, and spent "
        + explain(pool, main, row.seconds(main) / row.waitS());
  }

  private static boolean isNoticeable(WaitRow row) {
    return row.starvedJobs() > 0
        ? row.waitS() > 0
        : row.waitS() > NOTICEABLE_WAIT_SECONDS * (double) row.jobs();
  }

  /**
   * Where no large job that started has starved, the one to learn from is the one that waited
   * longest without a start.
   */
  private static Optional<String> neverRan(PoolResult pool) {
    double maxWait = pool.options().maxWaitSeconds();
    if (pool.waits().large().map(WaitRow::maxWaitS).orElse(0.0) > maxWait) {
      return Optional.empty();
    }
    return pool.waits().longest().stream()
        .filter(job -> job.band() == Band.LARGE && job.waitS() > maxWait)
        .findFirst()
        .map(
            job -> {
              Cause main =
                  Collections.max(
                      List.of(Cause.values()), Comparator.comparingDouble(job::seconds));
              return "The longest, job "
                  + Words.quote(job.jobId())
                  + ", spent "
                  + explain(pool, main, job.seconds(main) / job.waitS());
            });
  }

  private static String explain(PoolResult pool, Cause main, double share) {
    return Words.percent(share)
        + " of the wait while "
        + meaning(main)
        + " ("
        + Words.label(main)
        + ")."
        + remedy(pool, main, share);
  }

  /**
   * A remedy is named only for a cause that makes most of the wait and rests on a capacity that is
   * known. None is ever ruled out: a job can find room and still be waiting for GPUs, or for the
   * queue's rules, in ways that a log does not show.
   */
  private static String remedy(PoolResult pool, Cause main, double share) {
    boolean isBorneOut =
        share > 0.5
            && pool.waits().caveats().stream()
                .map(WaitCaveatRow::caveat)
                .noneMatch(DOUBTS_ABOUT_ROOM::contains);
    return switch (main) {
      case FULL ->
          isBorneOut
              ? " The remedy for that is more " + pool.trace().resource().plural() + "."
              : "";
      case OVERTAKEN ->
          isBorneOut
              ? " The remedy for that lies in the queue's rules, such as reservations for large"
                  + " jobs."
              : "";
      case FRAGMENTED ->
          isBorneOut
              ? " The remedy for that lies in placement, such as packing small jobs onto few nodes."
              : "";
      case BEHIND -> "";
      case HELD -> " The log does not say what kept them; 'headroom plan' tests what would help.";
    };
  }
}
