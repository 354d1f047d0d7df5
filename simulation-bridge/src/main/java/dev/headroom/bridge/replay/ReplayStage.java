package dev.headroom.bridge.replay;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.pool.SizeRow;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.PartFolder;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.table.Part;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.Timing;
import dev.headroom.ingest.tables.TraceRow;
import dev.headroom.simulation.policy.Policies;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Replays every pool that has enough jobs, as Spark tasks over pool x capacity x policy, and holds
 * each policy against the log.
 */
public final class ReplayStage {
  public static final String NAME = "replay";

  public static final Table<NoteRow> NOTES =
      Table.of(
          "replay_notes",
          NoteRow.class,
          "Warnings about the replay, such as jobs that were too large for it.");

  private ReplayStage() {}

  public static void run(Cluster cluster, Tables measured, ReplayOptions options, Workspace work)
      throws IOException {
    List<NoteRow> notes =
        new ArrayList<>(TimeLimits.check(measured.read(TraceRow.TABLE), options.estimates()));
    List<PoolRow> pools =
        measured.read(PoolRow.TABLE).stream()
            .filter(pool -> pool.jobs() >= options.minJobs())
            .toList();
    LoggedAccounts.requireKnown(options.caps(), cluster, measured.parts(JobRow.TABLE));
    SortedJobs jobs = SortedJobs.ofPools(cluster, measured, pools, work);
    PartFolder folder = work.partFolder();
    List<ReplayTask.Result> results =
        cluster
            .tasks(
                tasks(
                    cluster,
                    replays(measured, pools, options),
                    options,
                    PoolHardware.read(measured)))
            .map(task -> task.run(jobs, folder))
            .collect();

    work.adopt(ScheduleRow.TABLE, results.stream().map(ReplayTask.Result::schedule).toList());
    List<Part> stretches =
        results.stream().map(ReplayTask.Result::stretches).filter(part -> part.rows() > 0).toList();
    if (!stretches.isEmpty()) {
      work.adopt(StretchRow.TABLE, stretches);
    }
    if (options.scheduleCsv() && !stretches.isEmpty()) {
      work.adoptFile(
          StretchRow.TABLE.csvPath(),
          cluster.inOneTask(
              work.parts(StretchRow.TABLE),
              parts -> folder.mergeToCsv(StretchRow.TABLE, parts, StretchRow.ORDER)));
    }
    if (options.scheduleCsv()) {
      work.adoptFile(
          ScheduleRow.TABLE.csvPath(),
          cluster.inOneTask(
              work.parts(ScheduleRow.TABLE),
              parts -> folder.mergeToCsv(ScheduleRow.TABLE, parts, ScheduleRow.ORDER)));
    }
    work.write(
        ReplayRow.TABLE, results.stream().flatMap(result -> result.rows().stream()).toList());
    work.write(
        FidelityRow.TABLE, results.stream().flatMap(result -> result.fidelity().stream()).toList());
    results.stream().flatMap(result -> result.notes().stream()).distinct().forEach(notes::add);
    work.write(NOTES, notes);
  }

  private static List<ReplayTask.Request> replays(
      Tables measured, List<PoolRow> pools, ReplayOptions options) throws IOException {
    Map<PoolKey, List<SizeRow>> sizes =
        measured.read(SizeRow.TABLE).stream().collect(Collectors.groupingBy(SizeRow::key));
    List<PolicySpec> policies =
        options.policies().stream()
            .distinct()
            .sorted(Comparator.comparing(PolicySpec::toString, Policies.ORDER))
            .toList();
    List<ReplayTask.Request> replays = new ArrayList<>();
    for (int number = 0; number < pools.size(); number++) {
      PoolRow pool = pools.get(number);
      replays.add(
          new ReplayTask.Request(
              number, pool, pool.capacityMilliGpus(), null, options.holds(), true));
      List<Long> capacities = options.capacities(pool, requireNonNull(sizes.get(pool.key())));
      for (long capacity : capacities) {
        for (PolicySpec policy : policies) {
          replays.add(
              new ReplayTask.Request(number, pool, capacity, policy, options.holds(), true));
        }
      }
      // The comparison with the log may need replays that nobody asked to see.
      for (Holds holds : pool.timing() == Timing.OBSERVED ? Holds.values() : new Holds[0]) {
        boolean isNeeded =
            holds == options.holds()
                ? !capacities.contains(pool.capacityMilliGpus())
                : !options.caps().isEmpty();
        for (PolicySpec policy : isNeeded ? policies : List.<PolicySpec>of()) {
          replays.add(
              new ReplayTask.Request(number, pool, pool.capacityMilliGpus(), policy, holds, false));
        }
      }
    }
    return replays;
  }

  /** Cuts the replays into tasks of about equal numbers of jobs. There is always at least one. */
  private static List<ReplayTask> tasks(
      Cluster cluster,
      List<ReplayTask.Request> replays,
      ReplayOptions options,
      PoolHardware hardware) {
    int[] taskOf = cluster.deal(replays.stream().map(replay -> replay.pool().jobs()).toList());
    SortedMap<Integer, List<ReplayTask.Request>> byTask =
        new TreeMap<>(Map.of(0, new ArrayList<>()));
    for (int index = 0; index < replays.size(); index++) {
      byTask.computeIfAbsent(taskOf[index], task -> new ArrayList<>()).add(replays.get(index));
    }
    return byTask.values().stream().map(own -> new ReplayTask(own, options, hardware)).toList();
  }
}
