package dev.headroom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.cli.command.Headroom;
import dev.headroom.data.io.Location;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.store.Tables;
import dev.headroom.data.table.Column;
import dev.headroom.data.table.CsvWriter;
import dev.headroom.data.table.Table;
import dev.headroom.data.user.Words;
import dev.headroom.export.format.AllTables;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/**
 * What commits 2064152 and c50c278 released, as formats 1 and 2, keeps working. The fixtures were
 * written by those releases, and are never edited: an output folder with its log, the options of
 * each command, and the columns of each table.
 */
class ReleasedTest {
  private static final Path FIXTURES = Cli.ROOT.resolve("cli/src/test/resources/released/format-1");

  /** What a command needs beside the option that is tried. */
  private static final Map<String, String> REQUIRED =
      Map.of(
          "boundary",
          " --concurrency=4",
          "simulate",
          " --gpus=4 --needs=1",
          "sweep",
          " spec",
          "seal",
          " spec");

  /** The changelog gives the upgrade step of each. */
  private static final Map<String, String> CHANGED_DEFAULTS = Map.of("--estimates", "");

  @TempDir Path temp;

  /** A copy of the released folder. The log that its manifest names is not on this machine. */
  static Path releasedFolder(Path temp) throws IOException {
    Path copy = temp.resolve("released");
    FileUtils.copyDirectory(FIXTURES.resolve("out").toFile(), copy.toFile());
    return copy;
  }

  /** A run on nodes and under a slurm.conf, with a replay and a plan that copied their holds. */
  private Path folderOfFormat2() throws IOException {
    Path copy = temp.resolve("format-2");
    try (ZipInputStream zip =
        new ZipInputStream(Files.newInputStream(FIXTURES.resolveSibling("format-2/out.zip")))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (!entry.isDirectory()) {
          FileUtils.copyToFile(zip, copy.resolve(entry.getName()).toFile());
        }
      }
    }
    return copy;
  }

  private static List<String[]> rows(String fixture) throws IOException {
    return Files.readAllLines(FIXTURES.resolve(fixture)).stream()
        .skip(1)
        .map(line -> line.split("\t", -1))
        .toList();
  }

  @Test
  void everyOptionTakesItsValuesAndKeepsItsDefault() throws IOException {
    CommandLine commandLine = Headroom.commandLine(null);
    assertThat(rows("options.tsv"))
        .hasSizeGreaterThan(100)
        .allSatisfy(
            row -> {
              String command = row[0];
              String option = row[1];
              for (String value : row[3].split(" ")) {
                String line =
                    command
                        + REQUIRED.getOrDefault(command, "")
                        + " "
                        + option
                        + (value.isEmpty() ? "" : "=" + value);
                CommandLine.ParseResult parsed =
                    commandLine.parseArgs(line.split(" ")).subcommand();
                assertThat(parsed.hasMatchedOption(option)).as(line).isTrue();
                assertThat(Objects.toString(parsed.matchedOption(option).defaultValue(), ""))
                    .as(line)
                    .isEqualTo(CHANGED_DEFAULTS.getOrDefault(option, row[2]));
              }
            });
  }

  @Test
  void everyTableBeginsWithItsReleasedColumnsInTheirOrder() throws IOException {
    Map<String, List<String[]>> released =
        rows("columns.tsv").stream().collect(Collectors.groupingBy(row -> row[0]));
    Map<String, Table<?>> tables =
        AllTables.LIST.stream().collect(Collectors.toMap(Table::name, table -> table));
    assertThat(tables).containsKeys(released.keySet().toArray(String[]::new));
    released.forEach(
        (table, columns) -> {
          for (int index = 0; index < columns.size(); index++) {
            String[] was = columns.get(index);
            Column column = tables.get(table).columns().get(index);
            assertThat(
                    List.of(
                        table,
                        column.name(),
                        Words.label(column.type()),
                        String.valueOf(column.optional())))
                .containsExactly(Arrays.copyOf(was, 4));
            if (!was[4].isEmpty() && !column.labels().isEmpty()) {
              assertThat(column.labels())
                  .as(table + "." + column.name())
                  .contains(was[4].split(" "));
            }
          }
        });
  }

  @Test
  void format2IsShownWithoutItsCopiedHoldsAndKeepsWhatItWasTold() throws IOException {
    Path folder = folderOfFormat2();
    Map<String, String> before = Cli.digests(folder);
    Cli export = Cli.ok(folder, "export");
    assertThat(export.err())
        .contains("Replaying", "The plan in this folder is from an earlier release")
        .doesNotContain("Measuring", "Simulating each pool");
    assertThat(
            export.rows(FidelityRow.TABLE).stream()
                .map(row -> List.of(row.policy(), row.band(), row.factor()))
                .distinct())
        .hasSize(export.rows(FidelityRow.TABLE).size() / 2);
    assertThat(Cli.digests(folder))
        .containsKeys(before.keySet().toArray(String[]::new))
        .containsEntry("csv/verdicts.csv", before.get("csv/verdicts.csv"));
    Cli plan = Cli.ok(folder, "plan --pool main --gpus 24");
    assertThat(plan.prose()).contains("The replay runs slurm", "Simulated on 5 nodes");
    assertThat(plan.err()).doesNotContain("earlier release");
  }

  @Test
  @Tag("walkthrough")
  void aStalePlanOfFormat2IsAskedAgain() throws IOException {
    assertThat(Cli.ok(folderOfFormat2(), "measure --capacity small=9").rows(PlanRow.TABLE))
        .allMatch(row -> row.reliable() != null)
        .extracting(PlanRow::scenario)
        .containsOnly("today", "add 4x1h@1/day + gpus 24", "add 4x1h@1/day + target p95=1h");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void everyTableOfTheFolderIsReadAsItsCsvFileHasIt(int format) throws IOException {
    Path folder = format == 1 ? releasedFolder(temp) : folderOfFormat2();
    int compared = 0;
    try (OutputFolder opened = OutputFolder.open(Location.of(folder))) {
      for (Table<?> table : AllTables.LIST) {
        assertThat(opened.read(table)).as(table.name()).hasSize((int) opened.rowCount(table));
        if (Files.exists(folder.resolve(table.csvPath()))) {
          assertThat(asCsv(opened, table))
              .zipSatisfy(
                  Files.readAllLines(folder.resolve(table.csvPath())),
                  (now, then) -> assertThat(now + ",").startsWith(then + ","));
          compared++;
        }
      }
    }
    assertThat(compared).isEqualTo(folder.resolve("csv").toFile().list().length);
  }

  @Test
  void theFolderIsExportedAndAskedNewQuestionsWithoutItsLog() throws IOException {
    Path folder = releasedFolder(temp);
    Cli export = Cli.run(folder, "export", "--details", "--fail-on", "past").expect(3);
    assertThat(export.err())
        .doesNotContain("Reading", "Measuring", "Simulating each pool", "Replaying");
    assertThat(export.prose())
        .contains(
            "A new job of 19 GPUs takes 95% of the pool",
            "Admit up to 13 GPUs", "Why jobs waited in main");
    assertThat(export.file("csv/verdicts.csv"))
        .startsWith("trace,pool,policy,verdict,safe_gpus,urgency,safe_length_s\n")
        .contains(",main,srpt,past,13.0,");
    assertThat(export.file("report.html")).contains("A new job of", "takes 95% of the pool");
    assertReleasedReplay(
        Cli.ok(folder, "replay --capacity-scale 1 --policy easy,srpt-np --estimates exact"));
    assertThat(Cli.ok(folder, "explain --pool main").prose()).contains("In pool main, srpt-np");
  }

  @Test
  @Tag("walkthrough")
  void aDamagedStageIsRebuiltFromTheOptionsThatFormat1Recorded() throws IOException {
    Path folder = releasedFolder(temp);
    List<PlacementRow> released = new Cli(0, "", "", folder).rows(PlacementRow.TABLE);
    Files.delete(folder.resolve("csv/placements.csv"));
    Files.delete(folder.resolve("csv/replay.csv"));
    Cli export = Cli.ok(folder, "export");
    assertReleasedReplay(export);
    // Another search puts its probes elsewhere, so a boundary may move within its interval.
    assertThat(export.rows(PlacementRow.TABLE))
        .zipSatisfy(
            released,
            (now, then) -> {
              assertThat(now)
                  .usingRecursiveComparison()
                  .comparingOnlyFields(
                      "pool",
                      "view",
                      "policy",
                      "load",
                      "frequency",
                      "ratio",
                      "maxSafeGpus",
                      "verdict")
                  .isEqualTo(then);
              if (then.boundary() != null) {
                assertThat(then.boundary()).isBetween(now.boundaryLow(), now.boundaryHigh());
              }
            });
    assertThat(export.file("manifest.json"))
        .contains("\"format_version\" : 3")
        .doesNotContain("\"--");
  }

  @Test
  void theSameCommandsOnTheSameLogGiveTheReleasedFigures() throws IOException {
    Cli run =
        Cli.ok(
            temp.resolve("out"),
            "replay --capacity main=20 --capacity-scale 1 --policy easy,srpt-np --estimates exact",
            FIXTURES.resolve("jobs.csv"));
    for (String table :
        List.of("pools", "demand", "tails", "sizes", "timeline", "skip_counts", "replay")) {
      assertThat(run.file("csv/" + table + ".csv").lines().toList())
          .zipSatisfy(
              Files.readAllLines(FIXTURES.resolve("out/csv/" + table + ".csv")),
              (now, then) -> assertThat(now + ",").startsWith(then + ","));
    }
  }

  private static <R extends Record> List<String> asCsv(Tables tables, Table<R> table)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (CsvWriter<R> csv = new CsvWriter<>(table, bytes)) {
      for (R row : tables.read(table)) {
        csv.write(row);
      }
    }
    return bytes.toString(UTF_8).lines().toList();
  }

  /** Each released line is there as it was, with any new columns after it. */
  private static void assertReleasedReplay(Cli run) throws IOException {
    assertThat(run.file("csv/replay.csv").lines())
        .zipSatisfy(
            Files.readAllLines(FIXTURES.resolve("out/csv/replay.csv")),
            (now, then) -> assertThat(now + ",").startsWith(then + ","));
  }

  @Test
  void theFolderIsComparedWithoutBeingChanged() throws IOException {
    Path folder = releasedFolder(temp);
    Map<String, String> before = Cli.digests(folder);
    assertThat(Cli.ok(null, "compare --fail-on worse", folder, folder).prose())
        .contains("No verdict with srpt got worse", "main past");
    assertThat(Cli.digests(folder)).isEqualTo(before);
  }
}
