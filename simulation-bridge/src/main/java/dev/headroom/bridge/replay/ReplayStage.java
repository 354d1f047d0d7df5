package dev.headroom.bridge.replay;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.pool.SizeRow;
import dev.headroom.bridge.site.SiteModel;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.PartFolder;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.table.Part;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.TraceRow;
import dev.headroom.simulation.policy.Policies;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.broadcast.Broadcast;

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

  public static void run(
      Cluster cluster, Tables measured, SitePools site, ReplayOptions options, Workspace work)
      throws IOException {
    List<NoteRow> notes =
        new ArrayList<>(TimeLimits.check(measured.read(TraceRow.TABLE), options.estimates()));
    Map<String, SiteModel> sites = SiteModel.read(cluster, measured, site);
    List<PoolRow> pools =
        measured.read(PoolRow.TABLE).stream()
            .filter(
                pool ->
                    pool.jobs() >= options.minJobs()
                        || requireNonNull(sites.get(pool.trace())).linked().contains(pool.pool()))
            .toList();
    Map<PoolKey, List<SizeRow>> sizes =
        measured.read(SizeRow.TABLE).stream().collect(Collectors.groupingBy(SizeRow::key));
    LoggedAccounts.requireKnown(options.caps(), cluster, measured.parts(JobRow.TABLE));
    SortedJobs jobs = SortedJobs.ofPools(cluster, measured, pools, work);
    PartFolder folder = work.partFolder();
    Broadcast<Map<String, SiteModel>> sent = cluster.context().broadcast(sites);
    List<ReplayTask.Result> results =
        cluster
            .tasks(
                tasks(
                    cluster,
                    new ReplayRequests(pools, sizes, sites, site, options).all(),
                    options,
                    PoolHardware.read(measured)))
            .map(task -> task.run(jobs, sent.value(), folder))
            .collect();

    work.adopt(
        ScheduleRow.TABLE,
        results.stream().flatMap(result -> result.schedules().stream()).toList());
    List<Part> stretches =
        results.stream()
            .flatMap(result -> result.stretches().stream())
            .filter(part -> part.rows() > 0)
            .toList();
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
        ReplayRow.TABLE,
        results.stream()
            .flatMap(result -> result.rows().stream())
            .sorted(
                Comparator.comparing(ReplayRow::key)
                    .thenComparing(row -> !row.policy().equals(ReplayRow.RECORDED))
                    .thenComparingDouble(row -> -row.capacityGpus())
                    .thenComparing(ReplayRow::policy, Policies.ORDER))
            .toList());
    work.write(
        FidelityRow.TABLE,
        results.stream()
            .flatMap(result -> result.fidelity().stream())
            .sorted(
                Comparator.comparing(FidelityRow::key)
                    .thenComparing(FidelityRow::policy, Policies.ORDER)
                    .thenComparing(FidelityRow::holds))
            .toList());
    results.stream().flatMap(result -> result.notes().stream()).distinct().forEach(notes::add);
    work.write(NOTES, notes);
  }

  /**
   * Cuts the replays into tasks of about equal numbers of jobs. There is always at least one, and a
   * replay of linked pools is a task of its own.
   */
  private static List<ReplayTask> tasks(
      Cluster cluster, List<ReplayTask.Request> all, ReplayOptions options, PoolHardware hardware) {
    List<ReplayTask.Request> replays = all.stream().filter(request -> !request.linked()).toList();
    int[] taskOf = cluster.deal(replays.stream().map(ReplayTask.Request::jobs).toList());
    SortedMap<Integer, List<ReplayTask.Request>> byTask =
        new TreeMap<>(Map.of(0, new ArrayList<>()));
    for (int index = 0; index < replays.size(); index++) {
      byTask.computeIfAbsent(taskOf[index], task -> new ArrayList<>()).add(replays.get(index));
    }
    return Stream.concat(
            all.stream().filter(ReplayTask.Request::linked).map(List::of), byTask.values().stream())
        .map(own -> new ReplayTask(own, options, hardware))
        .toList();
  }
}
