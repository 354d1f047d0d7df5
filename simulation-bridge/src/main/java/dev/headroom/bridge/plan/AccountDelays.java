package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.data.table.Millis;
import dev.headroom.ingest.tables.PoolKey;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Works out what each change to a site does to each account's jobs. */
final class AccountDelays {
  private record Draw(Scenario scenario, int number) implements Serializable {}

  /**
   * The delays of one account's jobs in a replay, and the waits that the log recorded for them, in
   * seconds.
   */
  private record Sums(
      long jobs, double replayed, long recordedJobs, double recorded, double lengths)
      implements Serializable {
    static Sums of(ReplayJob job, long delay) {
      boolean isRecorded = job.recordedWait() != ReplayJob.UNRECORDED;
      return new Sums(
          1,
          Millis.toSeconds(delay),
          isRecorded ? 1 : 0,
          isRecorded ? Millis.toSeconds(job.recordedWait()) : 0,
          (double) job.duration());
    }

    Sums plus(Sums other) {
      return new Sums(
          jobs + other.jobs,
          replayed + other.replayed,
          recordedJobs + other.recordedJobs,
          recorded + other.recorded,
          lengths + other.lengths);
    }

    double mean() {
      return replayed / (double) jobs;
    }
  }

  private AccountDelays() {}

  static List<PlanAccountRow> rows(PlanTasks tasks, Basis basis, List<Scenario> changed) {
    SortedMap<String, Sums> today =
        changed.isEmpty() ? new TreeMap<>() : sums(tasks, basis, Scenario.TODAY);
    today
        .entrySet()
        .removeIf(account -> account.getKey().isEmpty() || account.getValue().recordedJobs == 0);
    PoolKey pool = basis.pools().key();
    // An account's own jobs may be so short that a cushion made from them would let any ratio
    // through.
    double cushion =
        today.values().stream()
            .reduce(Sums::plus)
            .map(all -> Anchor.cushionSeconds(all.lengths / (double) all.jobs))
            .orElse(0.0);
    List<PlanAccountRow> rows = new ArrayList<>();
    for (Scenario scenario : today.isEmpty() ? List.<Scenario>of() : changed) {
      Map<String, Sums> after = sums(tasks, basis, scenario);
      today.forEach(
          (account, before) -> {
            double recorded = before.recorded / (double) before.recordedJobs;
            rows.add(
                new PlanAccountRow(
                    pool.trace(),
                    pool.pool(),
                    scenario.label(),
                    account,
                    before.jobs / tasks.input().draws(Scenario.TODAY),
                    recorded,
                    Anchor.move(
                        recorded,
                        before.mean(),
                        requireNonNull(after.get(account)).mean(),
                        cushion)));
          });
    }
    return rows;
  }

  private static SortedMap<String, Sums> sums(PlanTasks tasks, Basis basis, Scenario scenario) {
    SortedMap<String, Sums> all = new TreeMap<>();
    tasks
        .map(
            IntStream.range(0, tasks.input().draws(scenario))
                .mapToObj(number -> new Draw(scenario, number))
                .toList(),
            (input, one) -> {
              ScenarioDraw draw = input.draw(one.scenario, one.number);
              long[] delays =
                  draw.outcome(basis.model(), input.pools().capacity(one.scenario), one.number)
                      .delays();
              return Arrays.stream(draw.about(basis.pools()))
                  .boxed()
                  .filter(job -> draw.jobs().get(job).group() != JobGroup.ADDED)
                  .collect(
                      Collectors.toMap(
                          job -> draw.jobs().get(job).owner().accountOrUser(),
                          job -> Sums.of(draw.jobs().get(job), delays[job]),
                          Sums::plus));
            })
        .forEach(sums -> sums.forEach((account, own) -> all.merge(account, own, Sums::plus)));
    return all;
  }
}
