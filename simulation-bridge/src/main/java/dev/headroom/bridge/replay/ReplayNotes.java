package dev.headroom.bridge.replay;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.site.ReplayedSite;
import dev.headroom.data.table.Millis;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NoteCode;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Adds the warnings about one pool's replays to a list. */
record ReplayNotes(ReplayTask.Member member, ReplayOptions options, List<NoteRow> notes) {
  void ofEstimates(JobTable jobs) {
    long unlimited = jobs.indexes().filter(job -> jobs.timeLimit(job) < 0).count();
    if (TimeLimits.estimates(options.estimates(), jobs) == Estimates.LIMIT && unlimited > 0) {
      note(
          NoteCode.NO_LIMIT,
          "With no time limit, and so estimated exactly in replay: "
              + Words.count(unlimited, "job")
              + " of "
              + Words.count(jobs.size())
              + ".");
    }
    if (options.estimates() == null) {
      TimeLimits.unusable(jobs)
          .ifPresent(
              reason ->
                  note(
                      NoteCode.FIDELITY_WITHOUT_LIMITS,
                      reason + ", so the replay plans by true durations."));
    }
  }

  /** Takes the jobs that the replay was given, and how many of the pool's it ran. */
  void ofDoubts(PolicySpec policy, JobTable given, Replay replay, int replayed) {
    ReplayedSite site = replay.setup().site();
    JobTable all =
        given.select(
            job ->
                !site.isTogether() || site.poolOf(given.request(job)).equals(member.pool().pool()));
    if (replayed < all.size()) {
      long own =
          site.hasQueues()
              ? requireNonNull(site.reach().get(member.pool().pool()))
              : Math.max(member.capacityMilliGpus(), member.pool().capacityMilliGpus());
      leftOut(all, job -> all.milliGpus(job) > own)
          .ifPresent(
              text ->
                  note(
                      NoteCode.LARGER_THAN_CAPACITY,
                      "Larger than the capacity of " + Words.amount(gpus(own)) + text));
      leftOut(all, job -> !replay.setup().caps().allow(all.owner(job), all.milliGpus(job)))
          .ifPresent(
              text -> note(NoteCode.LARGER_THAN_CAP, "Larger than the account's cap" + text));
    }
    policy
        .windowSeconds(Replay.UNITS)
        .ifPresent(
            window ->
                PolicyWarnings.shortWindow(
                        policy.toString(),
                        window,
                        Millis.toSeconds(all.indexes().mapToLong(all::timeLimit).max().orElse(0)))
                    .ifPresent(text -> note(NoteCode.SHORT_WINDOW, text)));
    if (replay.mayLeaveGaps(policy)) {
      note(NoteCode.MAY_LEAVE_GAPS, PolicyWarnings.GAPS);
    }
  }

  private void note(NoteCode code, String text) {
    notes.add(new NoteRow(member.pool().trace(), member.pool().pool(), text, code));
  }

  /** The end of a sentence on some jobs; empty if there are none. */
  private static Optional<String> leftOut(JobTable all, IntPredicate isLeftOut) {
    List<String> jobs =
        all.indexes()
            .filter(isLeftOut)
            .mapToObj(job -> all.id(job) + " (" + Words.amount(gpus(all.milliGpus(job))) + ")")
            .toList();
    return jobs.isEmpty()
        ? Optional.empty()
        : Optional.of(
            ", and so left out of the replay: "
                + Words.count(jobs.size(), "job")
                + ", "
                + Words.some(jobs, 5)
                + ".");
  }

  private static double gpus(long milliGpus) {
    return (double) milliGpus / JobRow.MILLI;
  }
}
