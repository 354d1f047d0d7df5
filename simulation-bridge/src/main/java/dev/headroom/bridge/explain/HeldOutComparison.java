package dev.headroom.bridge.explain;

import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.JobTable;
import dev.headroom.bridge.replay.Replay;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.ingest.sample.SampleLog;
import dev.headroom.ingest.tables.JobRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Runs the same pair of policies on jobs that the explanation has not used. */
record HeldOutComparison(Question question, Estimates estimates, long largeFrom) {
  private static final int STRETCHES = 12;
  private static final int FRESH_SEEDS = 8;

  /**
   * Cuts the jobs that were submitted before or after the loss into stretches of about equal
   * numbers, none of which spans it.
   */
  List<ComparisonRow> inStretches(List<ReplayJob> all, long lossFrom, long lossTo) {
    JobTable jobs = replay(all).jobs();
    int before = (int) jobs.indexes().filter(job -> jobs.submit(job) < lossFrom).count();
    int after = (int) jobs.indexes().filter(job -> jobs.submit(job) > lossTo).count();
    int size = (before + after + STRETCHES - 1) / STRETCHES;
    List<ComparisonRow> rows = new ArrayList<>();
    for (List<ReplayJob> side :
        List.of(jobs.subList(0, before), jobs.subList(jobs.size() - after, jobs.size()))) {
      int parts = side.isEmpty() ? 0 : Math.max(1, Math.round((float) side.size() / (float) size));
      for (long part = 0; part < parts; part++) {
        rows.add(
            compare(
                ComparisonRow.STRETCH + (rows.size() + 1),
                replay(
                    side.subList(
                        (int) (part * side.size() / parts),
                        (int) ((part + 1) * side.size() / parts)))));
      }
    }
    return rows;
  }

  /** Makes the sample's pool again. Empty if the pool is not one of the sample's own. */
  List<ComparisonRow> underFreshSeeds() {
    List<ComparisonRow> rows = new ArrayList<>();
    for (int seed = 2; seed < 2 + FRESH_SEEDS; seed++) {
      Replay replay =
          replay(
              SampleLog.underSeed(question.pool().pool(), seed).stream()
                  .map(
                      run ->
                          ReplayJob.madeUp(
                              "",
                              run.gpus() * JobRow.MILLI,
                              1_000 * run.submit(),
                              1_000 * (run.end() - run.start()),
                              -1))
                  .toList());
      if (!replay.jobs().isEmpty()) {
        rows.add(compare("seed " + seed, replay));
      }
    }
    return rows;
  }

  /** For a log that is too short to cut: deals its jobs to its submit times in other orders. */
  List<ComparisonRow> shuffled(JobTable jobs) {
    List<ComparisonRow> rows = new ArrayList<>();
    for (int seed = 1; seed <= FRESH_SEEDS; seed++) {
      List<ReplayJob> dealt = new ArrayList<>(jobs);
      Collections.shuffle(dealt, new Random(new SplittableRandom(seed).nextLong()));
      rows.add(
          compare(
              ComparisonRow.SHUFFLE + seed,
              replay(
                  jobs.indexes()
                      .mapToObj(place -> dealt.get(place).submittedAt(jobs.submit(place)))
                      .toList())));
    }
    return rows;
  }

  private ComparisonRow compare(String name, Replay replay) {
    return ComparisonRow.of(name, question, replay, largeFrom);
  }

  private Replay replay(List<ReplayJob> jobs) {
    return question.replay(jobs, estimates);
  }
}
