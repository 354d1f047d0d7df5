package dev.headroom.export.wording;

import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.waits.Band;
import dev.headroom.analysis.waits.WaitCaveatRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.data.user.Words;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One line on a pool that needs attention: what is wrong, the cause, and what to do. */
public record Attention(PoolResult pool) {

  /** These put in doubt how much room a pool had. */
  private static final Set<WaitCaveatRow.Kind> DOUBTS_ABOUT_ROOM =
      Set.of(
          WaitCaveatRow.Kind.INFERRED_CAPACITY,
          WaitCaveatRow.Kind.SHARED_NODES,
          WaitCaveatRow.Kind.POOLED_BY_OWNER);

  private static final String ASK_ADVISE = "Run headroom advise.";

  /** One line on the whole run. */
  public static String headline(Results results) {
    long pools = results.pools().size();
    long needy = results.needingAttention().size();
    if (results.pools().stream().allMatch(pool -> pool.status() == PoolStatus.NOT_ASSESSED)) {
      return pools == 1 ? "The pool could not be assessed." : "No pool could be assessed.";
    }
    if (needy == 0) {
      return pools == 1 ? "The pool needs no attention." : "No pool needs attention.";
    }
    return pools == 1
        ? "The pool needs attention."
        : Words.count(needy)
            + " of "
            + Words.count(pools, "pool")
            + (needy == 1 ? " needs" : " need")
            + " attention.";
  }

  /** Empty for a pool that needs none. */
  public String line() {
    return switch (pool.status()) {
      case STARVING -> starving();
      case LONG_WAITS -> longWaits();
      case AT_RISK_NOW, AT_RISK_WHEN_BUSY -> Outlook.worst(pool).orElseThrow().inBrief();
      case FINE, PREEMPTIBLE, NOT_ASSESSED -> "";
    };
  }

  private String starving() {
    WaitRow large = pool.waits().large().orElseThrow();
    boolean hasStarvedAndRan =
        Objects.requireNonNullElse(large.maxWaitS(), 0.0) > pool.options().maxWaitSeconds();
    Optional<CauseShares.Share> cause =
        hasStarvedAndRan ? main(Band.LARGE.label()) : WaitSentences.causeOfLongestPending(pool);
    return Words.count(large.starvedJobs())
        + " of "
        + Words.count(large.jobs() + large.neverStartedJobs(), "large job")
        + " waited over "
        + WaitSentences.maxWait(pool.options())
        + withCause(cause);
  }

  private String longWaits() {
    long starved = pool.waits().all().orElseThrow().starvedJobs();
    return "Jobs waited "
        + Words.duration(pool.waits().meanSeconds())
        + " on average"
        + (starved == 0
            ? ""
            : " and "
                + Words.count(starved)
                + " of them over "
                + WaitSentences.maxWait(pool.options()))
        + withCause(main(Band.ALL));
  }

  private Optional<CauseShares.Share> main(String band) {
    return pool.waits().shares(band).all().stream().findFirst();
  }

  private String withCause(Optional<CauseShares.Share> cause) {
    return cause
        .map(
            main ->
                (main.share() > 0.5
                        ? ", mostly "
                        : main.reason().inferred() ? ", in part " : ", above all ")
                    + because(main)
                    + ". "
                    + remedy(main))
        .orElse(". " + ASK_ADVISE);
  }

  private String because(CauseShares.Share main) {
    String gpus = pool.trace().resource().plural();
    if (main.reason().inferred()) {
      return main.reason().kind() == Reason.Kind.LIMIT
          ? "as if users had limits"
          : "as if there had been outages";
    }
    return switch (main.reason().kind()) {
      case LIMIT -> main.words();
      case DOWNTIME -> "for maintenance or nodes out of service";
      case FULL -> "because the pool was full";
      case OVERTAKEN -> "because later jobs took the free " + gpus;
      case FRAGMENTED -> "because the free " + gpus + " were scattered";
      case STRANDED -> "because nodes ran out of CPUs or memory";
      case BEHIND -> "behind older jobs that did not fit";
      case YIELDED -> "for later jobs of higher priority";
      case UNEXPLAINED -> "for no reason that the log shows";
    };
  }

  /**
   * A remedy is named only for a cause that makes most of the wait, and none that rests on a
   * doubtful capacity.
   */
  private String remedy(CauseShares.Share main) {
    Set<WaitCaveatRow.Kind> caveats =
        pool.waits().caveats().stream().map(WaitCaveatRow::caveat).collect(Collectors.toSet());
    if (main.share() <= 0.5) {
      return ASK_ADVISE;
    }
    if (main.reason().inferred()) {
      return "Add the site's files, which would confirm that.";
    }
    return switch (main.reason().kind()) {
      case LIMIT -> "Try a higher limit.";
      case DOWNTIME -> "Shorter time limits would let more jobs run up to it.";
      case FULL ->
          Collections.disjoint(caveats, DOUBTS_ABOUT_ROOM)
              ? "Try more " + pool.trace().resource().plural() + "."
              : "Check its capacity before you buy more.";
      case OVERTAKEN -> "Try reserving room for large jobs.";
      case FRAGMENTED -> "Try packing small jobs onto fewer nodes.";
      case STRANDED -> "Ask users to request less of those.";
      case BEHIND -> "Try more backfilling.";
      case YIELDED -> "Review the priorities.";
      case UNEXPLAINED -> "Check that the log has all of the pool's jobs.";
    };
  }
}
