package dev.headroom.pipeline;

import dev.headroom.analysis.MeasureStage;
import dev.headroom.bridge.study.StudyStage;
import dev.headroom.bridge.study.grade.CheckedSpec;
import dev.headroom.bridge.study.grade.GradeRow;
import dev.headroom.bridge.study.published.ReproduceStage;
import dev.headroom.bridge.study.spec.SpecFile;
import dev.headroom.data.io.Location;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.export.wording.SearchSentences;
import dev.headroom.pipeline.options.OptionsJson;
import dev.headroom.simulation.own.PolicyCatalog;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the stages that work on specs. */
public final class Studies {
  /**
   * The options of the study stage.
   *
   * @param spec the address of each spec, or its name if it is bundled
   * @param sealedAt of those that are sealed; format 1 leaves it out if none is
   * @param policies with what a configuration or a jar gave them; format 1 leaves it out
   */
  record StudyOptions(
      List<String> spec,
      List<String> specSha256,
      @Nullable List<String> sealedAt,
      @Nullable List<PolicySpec> policies) {}

  private Studies() {}

  /** Runs specs as one stage, whose entry in the manifest carries their digests. */
  public static List<CheckedSpec> run(Stages stages, List<SpecFile> files, PolicyCatalog catalog)
      throws IOException {
    List<String> sealedAt = new ArrayList<>();
    List<CheckedSpec> specs = new ArrayList<>();
    for (SpecFile file : files) {
      file.sealedAt().ifPresent(sealedAt::add);
      specs.add(CheckedSpec.of(file, catalog));
    }
    StudyOptions options =
        new StudyOptions(
            files.stream().map(Studies::address).toList(),
            files.stream().map(SpecFile::sha256).toList(),
            sealedAt,
            specs.stream().flatMap(spec -> spec.study().policies().stream()).distinct().toList());
    Environment environment = stages.environment();
    stages.run(
        stages.after(StudyStage.NAME, List.of(), OptionsJson.of(options), ""),
        "Running " + String.join(", ", files.stream().map(SpecFile::name).toList()),
        work ->
            StudyStage.run(
                environment.cluster(), specs, SearchSentences::of, environment.progress(), work));
    return specs;
  }

  /**
   * Grades the studies that were run and, if asked, the logs that were measured, against the
   * published figures.
   */
  public static List<GradeRow> gradePublished(Stages stages, boolean withLogs) throws IOException {
    stages.run(
        stages.after(
            ReproduceStage.NAME,
            withLogs ? List.of(StudyStage.NAME, MeasureStage.NAME) : List.of(StudyStage.NAME),
            OptionsJson.none(),
            ""),
        "Grading",
        work -> ReproduceStage.run(stages.folder(), withLogs, work));
    return stages.folder().read(GradeRow.REPRODUCE);
  }

  /** Whether an output folder holds results of a spec, in this version or an earlier one. */
  public static boolean hasResults(Location folder, SpecFile file) throws IOException {
    return OptionsJson.stored(OutputFolder.peek(folder), StudyStage.NAME, StudyOptions.class)
        .filter(
            swept ->
                swept.spec().contains(address(file)) || swept.specSha256().contains(file.sha256()))
        .isPresent();
  }

  private static String address(SpecFile file) {
    return file.location() == null ? file.name() : file.location().toString();
  }
}
