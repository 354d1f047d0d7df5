package dev.headroom.bridge.replay;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.search.ModelNotes;
import dev.headroom.data.store.PartFolder;
import dev.headroom.data.table.Millis;
import dev.headroom.data.table.Part;
import dev.headroom.data.table.RowWriter;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NoteCode;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.Timing;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Timetable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The replays that one Spark task runs: consecutive ones, in the order of the tables. */
record ReplayTask(List<Replay> replays, ReplayOptions options, PoolHardware hardware)
    implements Serializable {

  /**
   * One pool at one capacity under one policy.
   *
   * @param number the pool's number among those replayed
   * @param policy null for the pool's recorded times and its notes
   * @param shown false for one that is only compared with the log
   */
  record Replay(
      int number,
      PoolRow pool,
      long capacityMilliGpus,
      @Nullable PolicySpec policy,
      Holds holds,
      boolean shown)
      implements Serializable {}

  record Result(
      Part schedule,
      Part stretches,
      List<ReplayRow> rows,
      List<FidelityRow> fidelity,
      List<NoteRow> notes)
      implements Serializable {}

  Result run(SortedJobs sorted, PartFolder folder) throws IOException {
    int loaded = SortedJobs.NO_GROUP;
    PoolJobs jobs = new PoolJobs(0);
    Estimates estimates = Estimates.EXACT;
    List<ReplayRow> rows = new ArrayList<>();
    List<FidelityRow> fidelity = new ArrayList<>();
    List<NoteRow> notes = new ArrayList<>();
    try (RowWriter<ScheduleRow> schedule = folder.open(ScheduleRow.TABLE);
        RowWriter<StretchRow> stretches = folder.open(StretchRow.TABLE)) {
      for (Replay replay : replays) {
        if (replay.number() != loaded) {
          loaded = replay.number();
          jobs = sorted.read(loaded);
          estimates = TimeLimits.estimates(options.estimates(), jobs);
        }
        BiConsumer<NoteCode, String> note =
            (code, text) ->
                notes.add(new NoteRow(replay.pool().trace(), replay.pool().pool(), text, code));
        PolicySpec policy = replay.policy();
        if (policy == null) {
          noteEstimates(jobs, estimates, note);
          rows.addAll(recorded(replay, jobs));
          continue;
        }
        ReplayPool pool =
            new ReplayPool(
                jobs,
                replay.capacityMilliGpus(),
                estimates,
                options.caps().under(replay.holds()),
                hardware.of(replay.pool().key(), options.hardware()));
        NodeUse nodes =
            replay.shown() && pool.runsOnNodes(policy)
                ? NodeUse.of(
                    replay.pool().key(),
                    policy,
                    pool,
                    options.restartCostMillis(),
                    stretches::write)
                : null;
        Timetable timetable =
            nodes == null ? pool.schedule(policy, options.restartCostMillis()) : nodes.timetable();
        if (replay.shown()) {
          noteDoubts(replay, policy, jobs, pool, note);
          write(replay, policy.toString(), pool.jobs(), timetable, schedule);
          rows.addAll(
              new Delays(
                      replay.pool().key(),
                      policy.toString(),
                      replay.capacityMilliGpus(),
                      pool.jobs(),
                      timetable,
                      nodes)
                  .rows());
        }
        fidelity.addAll(compare(replay, policy, estimates, pool, timetable));
      }
      return new Result(schedule.part(), stretches.part(), rows, fidelity, notes);
    }
  }

  private void noteEstimates(
      PoolJobs jobs, Estimates estimates, BiConsumer<NoteCode, String> note) {
    long unlimited = jobs.indexes().filter(job -> jobs.timeLimit(job) < 0).count();
    if (estimates == Estimates.LIMIT && unlimited > 0) {
      note.accept(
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
                  note.accept(
                      NoteCode.FIDELITY_WITHOUT_LIMITS,
                      reason + ", so the replay plans by true durations."));
    }
  }

  private static List<ReplayRow> recorded(Replay replay, PoolJobs jobs) {
    PoolJobs waited =
        jobs.select(job -> jobs.submitKnown(job) && replay.pool().timing() == Timing.OBSERVED);
    return new Delays(
            replay.pool().key(), ReplayRow.RECORDED, replay.capacityMilliGpus(), waited, null, null)
        .rows();
  }

  /**
   * Holds a replay at the real capacity against the log. Without caps, it stands for both holds.
   */
  private List<FidelityRow> compare(
      Replay replay, PolicySpec policy, Estimates estimates, ReplayPool pool, Timetable timetable) {
    if (replay.pool().timing() != Timing.OBSERVED
        || replay.capacityMilliGpus() != replay.pool().capacityMilliGpus()) {
      return List.of();
    }
    return (options.caps().isEmpty() ? Arrays.stream(Holds.values()) : Stream.of(replay.holds()))
        .flatMap(
            holds ->
                new Fidelity(replay.pool().key(), policy, holds, estimates)
                    .rows(pool, timetable).stream())
        .toList();
  }

  private static void write(
      Replay replay,
      String name,
      PoolJobs jobs,
      Timetable timetable,
      RowWriter<ScheduleRow> schedule) {
    for (int job = 0; job < jobs.size(); job++) {
      schedule.write(
          new ScheduleRow(
              replay.pool().trace(),
              replay.pool().pool(),
              name,
              gpus(replay.capacityMilliGpus()),
              jobs.id(job),
              gpus(jobs.milliGpus(job)),
              Millis.toSeconds(jobs.submit(job)),
              Millis.toSeconds(timetable.firstStart(job)),
              Millis.toSeconds(timetable.end(job))));
    }
  }

  private void noteDoubts(
      Replay replay,
      PolicySpec policy,
      PoolJobs all,
      ReplayPool pool,
      BiConsumer<NoteCode, String> note) {
    if (pool.jobs().size() < all.size()) {
      long own = Math.max(replay.capacityMilliGpus(), replay.pool().capacityMilliGpus());
      leftOut(all, job -> all.milliGpus(job) > own)
          .ifPresent(
              text ->
                  note.accept(
                      NoteCode.LARGER_THAN_CAPACITY,
                      "Larger than the capacity of " + Words.amount(gpus(own)) + text));
      leftOut(
              all,
              job ->
                  !options.caps().under(replay.holds()).allow(all.owner(job), all.milliGpus(job)))
          .ifPresent(
              text ->
                  note.accept(NoteCode.LARGER_THAN_CAP, "Larger than the account's cap" + text));
    }
    policy
        .windowSeconds(ReplayPool.UNITS)
        .ifPresent(
            window ->
                ModelNotes.shortWindow(
                        policy.toString(),
                        window,
                        Millis.toSeconds(all.indexes().mapToLong(all::timeLimit).max().orElse(0)))
                    .ifPresent(text -> note.accept(NoteCode.SHORT_WINDOW, text)));
    if (policy.mayLeaveGaps(pool.capacity(), pool.recorded().needs())) {
      note.accept(NoteCode.MAY_LEAVE_GAPS, ModelNotes.GAPS_WARNING);
    }
  }

  /** The end of a sentence on some jobs; empty if there are none. */
  private static Optional<String> leftOut(PoolJobs all, IntPredicate isLeftOut) {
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
