package dev.headroom.bridge.replay;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.site.ReplayedSite;
import dev.headroom.bridge.site.SiteModel;
import dev.headroom.data.store.PartFolder;
import dev.headroom.data.table.Millis;
import dev.headroom.data.table.Part;
import dev.headroom.data.table.RowWriter;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.Timing;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Schedule;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The requests that one Spark task runs: consecutive ones, in the order of the tables. */
record ReplayTask(List<Request> requests, ReplayOptions options, PoolHardware hardware)
    implements Serializable {
  /**
   * A pool in a replay.
   *
   * @param group the number of its sorted jobs
   * @param isShown false where its jobs only take room from the others
   */
  record Member(int group, PoolRow pool, long capacityMilliGpus, boolean isShown)
      implements Serializable {}

  /**
   * One replay under one policy.
   *
   * @param policy null for a pool's recorded times and its notes
   * @param shown false for one that is only compared with the log
   * @param linked whether the pools run together on their site's nodes or in its queues; otherwise
   *     there is one
   */
  record Request(
      List<Member> members, @Nullable PolicySpec policy, Holds holds, boolean shown, boolean linked)
      implements Serializable {
    long jobs() {
      return members.stream().mapToLong(member -> member.pool.jobs()).sum();
    }
  }

  record Result(
      List<Part> schedules,
      List<Part> stretches,
      List<ReplayRow> rows,
      List<FidelityRow> fidelity,
      List<NoteRow> notes)
      implements Serializable {}

  Result run(SortedJobs sorted, Map<String, SiteModel> sites, PartFolder folder)
      throws IOException {
    Result result =
        new Result(
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    List<RowWriter<StretchRow>> stretches = new ArrayList<>();
    try (RowWriter<ScheduleRow> schedules = folder.open(ScheduleRow.TABLE)) {
      // Each file is in order, so pools that run together each write their own.
      while (stretches.size()
          < requests.stream().mapToInt(request -> request.members.size()).max().orElse(0)) {
        stretches.add(folder.open(StretchRow.TABLE));
      }
      List<Integer> loaded = List.of();
      JobTable jobs = new JobTable(0);
      for (Request request : requests) {
        List<Integer> groups = request.members.stream().map(Member::group).toList();
        if (!groups.equals(loaded)) {
          loaded = groups;
          jobs =
              request.linked
                  ? JobTable.together(groups.stream().map(sorted::read).toList())
                  : sorted.read(groups.get(0));
        }
        Member first = request.members.get(0);
        if (request.policy == null) {
          new ReplayNotes(first, options, result.notes).ofEstimates(jobs);
          // Kueue evicts in the replay too, so the runs that a job lost are delay on both sides.
          boolean evicts = requireNonNull(sites.get(first.pool.trace())).queues().hasAny();
          result.rows.addAll(recorded(first, evicts ? JobTable.together(List.of(jobs)) : jobs));
        } else {
          replay(
              request,
              request.policy,
              jobs,
              requireNonNull(sites.get(first.pool.trace())),
              schedules,
              stretches,
              result);
        }
      }
      result.schedules.add(schedules.part());
      for (RowWriter<StretchRow> writer : stretches) {
        result.stretches.add(writer.part());
      }
    } finally {
      IOUtils.close(stretches.toArray(Closeable[]::new));
    }
    return result;
  }

  private void replay(
      Request request,
      PolicySpec policy,
      JobTable jobs,
      SiteModel site,
      RowWriter<ScheduleRow> schedules,
      List<RowWriter<StretchRow>> stretches,
      Result result) {
    boolean holdsMatter =
        request.linked || Replay.holdsMatter(jobs, setup(request, policy, Holds.KEEP, jobs, site));
    if (!holdsMatter && !request.shown && request.holds != options.holds()) {
      return;
    }
    Replay replay = new Replay(jobs, setup(request, policy, request.holds, jobs, site));
    List<NodeUse> uses = new ArrayList<>();
    for (int index = 0;
        request.shown && replay.runsOnNodes(policy) && index < request.members.size();
        index++) {
      Member member = request.members.get(index);
      uses.add(
          new NodeUse(
              member, policy, replay, member.isShown ? stretches.get(index)::write : row -> {}));
    }
    Schedule schedule =
        replay.run(policy, uses.isEmpty() ? null : run -> uses.forEach(use -> use.accept(run)));
    for (int index = 0; index < request.members.size(); index++) {
      Member member = request.members.get(index);
      int[] own =
          replay.jobs().indexes().filter(job -> replay.isIn(job, member.pool.pool())).toArray();
      if (member.isShown && request.shown) {
        new ReplayNotes(member, options, result.notes).ofDoubts(policy, jobs, replay, own.length);
        Arrays.stream(own)
            .forEach(job -> schedules.write(row(member, policy, replay.jobs(), job, schedule)));
        result.rows.addAll(
            new Delays(
                    member.pool.key(),
                    policy.toString(),
                    member.capacityMilliGpus,
                    replay.jobs(),
                    schedule,
                    uses.isEmpty() ? null : uses.get(index))
                .rows(own));
      }
      boolean isAsLogged =
          request.members.stream()
              .allMatch(one -> one.capacityMilliGpus == one.pool.capacityMilliGpus());
      if (member.isShown && member.pool.timing() == Timing.OBSERVED && isAsLogged) {
        for (Holds holds : holdsMatter ? new Holds[] {request.holds} : Holds.values()) {
          result.fidelity.addAll(
              new Fidelity(member.pool.key(), policy, holds, replay.setup().estimates())
                  .rows(replay, schedule, own, member.capacityMilliGpus));
        }
      }
    }
  }

  private Replay.Setup setup(
      Request request, PolicySpec policy, Holds holds, JobTable jobs, SiteModel model) {
    Estimates estimates = TimeLimits.estimates(options.estimates(), jobs);
    List<String> pools = request.members.stream().map(member -> member.pool.pool()).toList();
    Member first = request.members.get(0);
    if (!request.linked) {
      return new Replay.Setup(
              first.capacityMilliGpus,
              hardware.of(first.pool.key(), options.hardware()),
              options.caps().under(holds),
              estimates,
              options.restartCostMillis())
          .at(ReplayedSite.apart(model, pools, holds == Holds.KEEP, policy));
    }
    ReplayedSite site =
        model.queues().hasAny()
            ? ReplayedSite.inQueues(
                model,
                model.queues(),
                request.members.stream()
                    .collect(Collectors.toMap(Member::pool, Member::capacityMilliGpus)),
                pools,
                holds == Holds.KEEP)
            : ReplayedSite.onNodes(
                model,
                pools,
                request.members.stream()
                    .filter(member -> member.capacityMilliGpus != member.pool.capacityMilliGpus())
                    .collect(
                        Collectors.toMap(
                            member -> member.pool.pool(),
                            member -> member.capacityMilliGpus / JobRow.MILLI)),
                holds == Holds.KEEP);
    return new Replay.Setup(
            site.capacity(),
            site.hardware(options.hardware()),
            options.caps().under(holds),
            estimates,
            options.restartCostMillis())
        .at(site);
  }

  private static List<ReplayRow> recorded(Member member, JobTable jobs) {
    return new Delays(
            member.pool.key(), ReplayRow.RECORDED, member.capacityMilliGpus, jobs, null, null)
        .rows(
            jobs.indexes()
                .filter(job -> jobs.submitKnown(job) && member.pool.timing() == Timing.OBSERVED)
                .toArray());
  }

  private static ScheduleRow row(
      Member member, PolicySpec policy, JobTable jobs, int job, Schedule schedule) {
    return new ScheduleRow(
        member.pool.trace(),
        member.pool.pool(),
        policy.toString(),
        (double) member.capacityMilliGpus / JobRow.MILLI,
        jobs.id(job),
        (double) jobs.milliGpus(job) / JobRow.MILLI,
        Millis.toSeconds(schedule.arrival(job)),
        Millis.toSeconds(schedule.firstStart(job)),
        Millis.toSeconds(schedule.end(job)));
  }
}
