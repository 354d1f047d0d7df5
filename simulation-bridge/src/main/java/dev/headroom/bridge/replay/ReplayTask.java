package dev.headroom.bridge.replay;

import dev.headroom.analysis.pool.PoolRow;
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
import dev.headroom.simulation.workload.Schedule;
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

/** The requests that one Spark task runs: consecutive ones, in the order of the tables. */
record ReplayTask(List<Request> requests, ReplayOptions options, PoolHardware hardware)
    implements Serializable {

  /**
   * One pool at one capacity under one policy.
   *
   * @param number the pool's number among those replayed
   * @param policy null for the pool's recorded times and its notes
   * @param shown false for one that is only compared with the log
   */
  record Request(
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
    JobTable jobs = new JobTable(0);
    Estimates estimates = Estimates.EXACT;
    List<ReplayRow> rows = new ArrayList<>();
    List<FidelityRow> fidelity = new ArrayList<>();
    List<NoteRow> notes = new ArrayList<>();
    try (RowWriter<ScheduleRow> table = folder.open(ScheduleRow.TABLE);
        RowWriter<StretchRow> stretches = folder.open(StretchRow.TABLE)) {
      for (Request request : requests) {
        if (request.number() != loaded) {
          loaded = request.number();
          jobs = sorted.read(loaded);
          estimates = TimeLimits.estimates(options.estimates(), jobs);
        }
        BiConsumer<NoteCode, String> note =
            (code, text) ->
                notes.add(new NoteRow(request.pool().trace(), request.pool().pool(), text, code));
        PolicySpec policy = request.policy();
        if (policy == null) {
          noteEstimates(jobs, estimates, note);
          rows.addAll(recorded(request, jobs));
          continue;
        }
        Replay replay =
            new Replay(
                jobs,
                new Replay.Setup(
                    request.capacityMilliGpus(),
                    hardware.of(request.pool().key(), options.hardware()),
                    options.caps().under(request.holds()),
                    estimates,
                    options.restartCostMillis()));
        NodeUse nodes =
            request.shown() && replay.runsOnNodes(policy)
                ? new NodeUse(request.pool().key(), policy, replay, stretches::write)
                : null;
        Schedule schedule = replay.run(policy, nodes);
        if (request.shown()) {
          noteDoubts(request, policy, jobs, replay, note);
          write(request, policy.toString(), replay.jobs(), schedule, table);
          rows.addAll(
              new Delays(
                      request.pool().key(),
                      policy.toString(),
                      request.capacityMilliGpus(),
                      replay.jobs(),
                      schedule,
                      nodes)
                  .rows());
        }
        fidelity.addAll(compare(request, policy, estimates, replay, schedule));
      }
      return new Result(table.part(), stretches.part(), rows, fidelity, notes);
    }
  }

  private void noteEstimates(
      JobTable jobs, Estimates estimates, BiConsumer<NoteCode, String> note) {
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

  private static List<ReplayRow> recorded(Request request, JobTable jobs) {
    JobTable waited =
        jobs.select(job -> jobs.submitKnown(job) && request.pool().timing() == Timing.OBSERVED);
    return new Delays(
            request.pool().key(),
            ReplayRow.RECORDED,
            request.capacityMilliGpus(),
            waited,
            null,
            null)
        .rows();
  }

  /**
   * Holds a replay at the real capacity against the log. Without caps, it stands for both holds.
   */
  private List<FidelityRow> compare(
      Request request, PolicySpec policy, Estimates estimates, Replay replay, Schedule schedule) {
    if (request.pool().timing() != Timing.OBSERVED
        || request.capacityMilliGpus() != request.pool().capacityMilliGpus()) {
      return List.of();
    }
    return (options.caps().isEmpty() ? Arrays.stream(Holds.values()) : Stream.of(request.holds()))
        .flatMap(
            holds ->
                new Fidelity(request.pool().key(), policy, holds, estimates)
                    .rows(replay, schedule).stream())
        .toList();
  }

  private static void write(
      Request request,
      String name,
      JobTable jobs,
      Schedule schedule,
      RowWriter<ScheduleRow> table) {
    for (int job = 0; job < jobs.size(); job++) {
      table.write(
          new ScheduleRow(
              request.pool().trace(),
              request.pool().pool(),
              name,
              gpus(request.capacityMilliGpus()),
              jobs.id(job),
              gpus(jobs.milliGpus(job)),
              Millis.toSeconds(jobs.submit(job)),
              Millis.toSeconds(schedule.firstStart(job)),
              Millis.toSeconds(schedule.end(job))));
    }
  }

  private void noteDoubts(
      Request request,
      PolicySpec policy,
      JobTable all,
      Replay replay,
      BiConsumer<NoteCode, String> note) {
    if (replay.jobs().size() < all.size()) {
      long own = Math.max(request.capacityMilliGpus(), request.pool().capacityMilliGpus());
      leftOut(all, job -> all.milliGpus(job) > own)
          .ifPresent(
              text ->
                  note.accept(
                      NoteCode.LARGER_THAN_CAPACITY,
                      "Larger than the capacity of " + Words.amount(gpus(own)) + text));
      leftOut(
              all,
              job ->
                  !options.caps().under(request.holds()).allow(all.owner(job), all.milliGpus(job)))
          .ifPresent(
              text ->
                  note.accept(NoteCode.LARGER_THAN_CAP, "Larger than the account's cap" + text));
    }
    policy
        .windowSeconds(Replay.UNITS)
        .ifPresent(
            window ->
                PolicyWarnings.shortWindow(
                        policy.toString(),
                        window,
                        Millis.toSeconds(all.indexes().mapToLong(all::timeLimit).max().orElse(0)))
                    .ifPresent(text -> note.accept(NoteCode.SHORT_WINDOW, text)));
    if (replay.mayLeaveGaps(policy)) {
      note.accept(NoteCode.MAY_LEAVE_GAPS, PolicyWarnings.GAPS);
    }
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
