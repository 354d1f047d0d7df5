package dev.headroom.bridge.study;

import dev.headroom.bridge.search.SearchFindings;
import dev.headroom.bridge.search.Searches;
import dev.headroom.bridge.search.SparkRunner;
import dev.headroom.bridge.study.grade.CheckedSpec;
import dev.headroom.bridge.study.grade.GradeRow;
import dev.headroom.bridge.study.run.BoundaryRow;
import dev.headroom.bridge.study.run.ClassRow;
import dev.headroom.bridge.study.run.ProbeRow;
import dev.headroom.bridge.study.run.RunRow;
import dev.headroom.bridge.study.run.SweepCellResult;
import dev.headroom.bridge.study.spec.Study;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.user.Progress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Runs the cells of some specs side by side on Spark, and grades their expectations. */
public final class StudyStage {
  public static final String NAME = "study";

  private StudyStage() {}

  public static void run(
      Cluster cluster,
      List<CheckedSpec> specs,
      Function<SearchFindings, List<String>> wording,
      Progress progress,
      Workspace work)
      throws IOException {
    List<Searches.Search<SweepCellResult>> searches = new ArrayList<>();
    for (CheckedSpec spec : specs) {
      Study study = spec.study();
      IntStream.range(0, study.cells().size())
          .forEach(
              cell ->
                  searches.add(
                      new Searches.Search<>(
                          study.guessedJobs(study.cells().get(cell)),
                          runner -> SweepCellResult.of(study, cell, runner, wording))));
    }
    List<SweepCellResult> results = new SparkRunner(cluster).runAll(progress, searches);
    List<GradeRow> grades = new ArrayList<>();
    int first = 0;
    for (CheckedSpec spec : specs) {
      List<SweepCellResult> own = results.subList(first, first + spec.study().cells().size());
      grades.addAll(spec.grade(own));
      first += own.size();
    }
    work.write(BoundaryRow.TABLE, results.stream().map(SweepCellResult::boundary).toList());
    work.write(ProbeRow.TABLE, results.stream().flatMap(SweepCellResult::probes).toList());
    work.write(ClassRow.TABLE, results.stream().flatMap(SweepCellResult::classes).toList());
    work.write(RunRow.TABLE, results.stream().flatMap(SweepCellResult::runs).toList());
    work.write(GradeRow.EXPECTATIONS, grades);
  }
}
