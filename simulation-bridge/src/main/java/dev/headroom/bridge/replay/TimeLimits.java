package dev.headroom.bridge.replay;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.NoteCode;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.TraceRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Judges whether a log's time limits can serve as estimates. A scheduler ends a job at its limit,
 * so limits that jobs outrun many times over were read in the wrong unit.
 */
public final class TimeLimits {
  /** Even under limits in the wrong unit, the jobs that fail at once stay within them. */
  private static final double SHARE_TO_REFUSE = 2.0 / 3;

  private static final double SHARE_TO_WARN = 0.2;

  private TimeLimits() {}

  /**
   * Gives a warning for each trace whose limits are doubtful. Those that cannot be right are
   * refused if they were asked for.
   */
  static List<NoteRow> check(List<TraceRow> traces, @Nullable Estimates asked) {
    List<NoteRow> warnings = new ArrayList<>();
    for (TraceRow trace : asked == Estimates.EXACT ? List.<TraceRow>of() : traces) {
      long limited = Objects.requireNonNullElse(trace.jobsWithLimit(), 0L);
      long over = Objects.requireNonNullElse(trace.jobsFarOverLimit(), 0L);
      String finding =
          Words.count(over)
              + " of the "
              + Words.count(limited, "job")
              + " with a time_limit ran for over three times that limit. If the column counts"
              + " minutes, as Slurm's does, give --unit time_limit=min (or h for hours)";
      if (asked == Estimates.LIMIT && (double) over > SHARE_TO_REFUSE * (double) limited) {
        throw new UserError(trace.trace() + ": " + finding + "; or use --estimates exact.");
      }
      if ((double) over > SHARE_TO_WARN * (double) limited) {
        warnings.add(new NoteRow(trace.trace(), null, finding + ".", NoteCode.DOUBTFUL_LIMITS));
      }
    }
    return warnings;
  }

  /** What was asked for; or else a pool's limits, if it has some that can be right. */
  public static Estimates estimates(@Nullable Estimates asked, JobTable jobs) {
    if (asked != null) {
      return asked;
    }
    return unusable(jobs).isEmpty() ? Estimates.LIMIT : Estimates.EXACT;
  }

  /** Why a pool's limits cannot serve as estimates; empty if they can. */
  public static Optional<String> unusable(JobTable jobs) {
    long limited =
        jobs.indexes().filter(job -> jobs.timeLimit(job) >= 0 && !jobs.isPending(job)).count();
    long over =
        jobs.indexes()
            .filter(
                job ->
                    jobs.timeLimit(job) >= 0
                        && TraceRow.isFarOverLimit(jobs.duration(job), jobs.timeLimit(job)))
            .count();
    return unusable(limited, over);
  }

  /** The same from the jobs that have a limit, and those of them that ran far over it. */
  public static Optional<String> unusable(long limited, long over) {
    if (limited == 0) {
      return Optional.of("The log has no time limits");
    }
    return Optional.of(
            "Most jobs ran far past their time limits, which may be in another unit (see --unit)")
        .filter(reason -> (double) over > SHARE_TO_REFUSE * (double) limited);
  }
}
