package dev.headroom.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.replay.Replay;
import dev.headroom.cli.command.Headroom;
import dev.headroom.data.spark.Exchange;
import dev.headroom.data.spark.Packer;
import dev.headroom.data.spark.Unpacker;
import dev.headroom.data.store.StageSpec;
import dev.headroom.data.store.Workspace;
import dev.headroom.export.format.TableReference;
import dev.headroom.simulation.boundary.CrossingSearch;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.workload.RecordedJobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.headroom");
  private static final Set<String> OTHER_PROGRAMS_FLAGS =
      Set.of(
          "--watch",
          "--type",
          "--driver-memory",
          "--conf",
          "--executor-memory",
          "--noconvert",
          "--noheader",
          "--parsable",
          "--delimiter");
  private static final List<String> MODULES =
      List.of("simulation", "data", "ingest", "analysis", "bridge", "export", "pipeline", "cli");

  @Test
  void aModuleUsesOnlyThoseAboveIt() {
    for (int index = 0; index < MODULES.size() - 1; index++) {
      String[] below =
          MODULES.stream()
              .skip(index + 1L)
              .map(module -> "dev.headroom." + module + "..")
              .toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage("dev.headroom." + MODULES.get(index) + "..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(below)
          .check(CLASSES);
    }
  }

  @Test
  void theSimulatorNeedsOnlyTheJdkAndTwoSmallLibraries() {
    classes()
        .that()
        .resideInAPackage("dev.headroom.simulation..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.headroom.simulation..",
            "java..",
            "org.jspecify..",
            "org.apache.commons.rng..",
            "org.apache.commons.math3..")
        .check(CLASSES);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.headroom.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void oneJarServesEverySparkBecauseItNamesNoScalaOrCatalystType() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("scala..", "org.apache.spark.sql..")
        .check(CLASSES);
  }

  @Test
  void theReadersAndThePresentationKnowNothingOfSpark() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..ingest.format..", "..ingest.source", "..ingest.text", "dev.headroom.export..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.spark..")
        .check(CLASSES);
  }

  @Test
  void thePublicApiShowsNoInternalType() {
    assertThat(
            CLASSES.getPackage("dev.headroom.simulation.api").getClasses().stream()
                .flatMap(type -> type.getCodeUnits().stream())
                .filter(unit -> unit.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(unit -> unit.getAllInvolvedRawTypes().stream())
                .map(type -> type.getPackageName()))
        .isNotEmpty()
        .allMatch(name -> name.startsWith("java.") || name.endsWith("simulation.api"));
  }

  @Test
  void parquetIsUsedThroughItsSupportedClasses() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.apache.parquet..example..",
            "org.apache.parquet..impl..",
            "org.apache.parquet.column.values.rle..")
        .check(CLASSES);
  }

  @Test
  void onlyIngestAndTheWalkUseThePackedShuffle() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.headroom.data.spark", "dev.headroom.ingest..", "dev.headroom.analysis..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Exchange.class, Packer.class, Unpacker.class)
        .check(CLASSES);
  }

  @Test
  void onlyTheCommandsKnowTheCommandLine() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.headroom.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .check(CLASSES);
  }

  @Test
  void thereIsOneEngineAndOnlyTheReplayPutsALogIntoIt() {
    assertThat(CLASSES.get(Engine.class).getModifiers()).contains(JavaModifier.FINAL);
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.headroom.simulation..")
        .and()
        .doNotBelongToAnyOf(Replay.class)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(RecordedJobs.class)
        .check(CLASSES);
  }

  @Test
  void theSiteIsAValueThatKnowsNeitherSparkNorTheOutputFolder() {
    noClasses()
        .that()
        .resideInAPackage("..ingest.site")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.apache.spark..", "dev.headroom.data.spark", "dev.headroom.data.store")
        .check(CLASSES);
  }

  @Test
  void onlyTheDocumentLaysOutTextAndPages() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..export.document")
        .and()
        .doNotBelongToAnyOf(TableReference.class)
        .should()
        .dependOnClassesThat()
        .haveNameMatching("com.samskivert.mustache.*|.*text.WordUtils")
        .check(CLASSES);
  }

  @Test
  void thePresentationNeitherSimulatesNorJudges() {
    noClasses()
        .that()
        .resideInAPackage("dev.headroom.export..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Engine.class, Replay.class, CrossingSearch.class)
        .orShould()
        .callMethod(VerdictRow.class, "of", List.class, List.class, List.class)
        .check(CLASSES);
  }

  @Test
  void onlyTheUpgradeNamesAnEarlierRelease() throws IOException {
    assertThat(sources().filter(file -> read(file).contains("0.1.0")))
        .isNotEmpty()
        .allMatch(file -> file.getParent().endsWith("upgrade"));
  }

  @Test
  void everyFlagThatAMessageNamesIsOneThatACommandTakes() throws IOException {
    Set<String> known = new HashSet<>(OTHER_PROGRAMS_FLAGS);
    Headroom.commandLine(null)
        .getSubcommands()
        .values()
        .forEach(command -> known.addAll(command.getCommandSpec().optionsMap().keySet()));
    assertThat(
            sources()
                .flatMap(
                    file ->
                        Pattern.compile("(?<=[ \"(])--[a-z][a-z-]+(?=[ \".,;=)'])")
                            .matcher(texts(file))
                            .results())
                .map(MatchResult::group)
                .distinct())
        .contains("--capacity")
        .isSubsetOf(known);
  }

  private static Stream<Path> sources() throws IOException {
    try (Stream<Path> files = Files.walk(Cli.ROOT)) {
      return files
          .filter(file -> file.toString().matches(".*(?<!benchmarks)/src/main/java/.*\\.java"))
          .toList()
          .stream();
    }
  }

  /** A file's string literals, one after another. */
  private static String texts(Path file) {
    return Pattern.compile("\"[^\"\n]*\"")
        .matcher(read(file))
        .results()
        .map(MatchResult::group)
        .collect(Collectors.joining());
  }

  private static String read(Path file) {
    return Assertions.contentOf(file.toFile(), UTF_8);
  }

  @Test
  void onlyThePipelineRunsStages() {
    noClasses()
        .that()
        .resideInAPackage("dev.headroom.cli..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(StageSpec.class, Workspace.class)
        .check(CLASSES);
  }
}
