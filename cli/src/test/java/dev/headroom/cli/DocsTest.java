package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.cli.command.Headroom;
import dev.headroom.data.table.Table;
import dev.headroom.export.format.AllTables;
import dev.headroom.export.format.TableReference;
import dev.headroom.export.wording.PolicyWords;
import dev.headroom.simulation.policy.Policies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class DocsTest {
  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Cli.ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(Cli.ROOT.resolve("README.md")),
              docs.filter(page -> page.toString().endsWith(".md")))
          .toList();
    }
  }

  @Test
  void thePageOfTablesIsThatOfTheSchemas() throws IOException {
    Path page = Cli.ROOT.resolve("docs/tables.md");
    String text = Files.readString(page);
    String current = text.substring(0, text.indexOf("\n## ")) + TableReference.markdown();
    if (Boolean.getBoolean("updateDocs")) {
      Files.writeString(page, current);
    }
    assertThat(page).as("-DupdateDocs=true rewrites the page").hasContent(current);
    assertThat(AllTables.LIST)
        .flatMap(Table::columns)
        .allMatch(column -> !column.description().isEmpty());
  }

  @Test
  void everyLinkLeadsToAFile() throws IOException {
    for (Path page : pages()) {
      assertThat(
              Pattern.compile("]\\((?!https?:)([^)#]+)")
                  .matcher(Files.readString(page))
                  .results()
                  .map(link -> page.resolveSibling(link.group(1))))
          .allMatch(Files::exists);
    }
  }

  @Test
  void everyLinkToAHeadingFindsIt() throws IOException {
    for (Path page : pages()) {
      for (MatchResult link :
          Pattern.compile("]\\(([\\w/.]*)#([^)]+)")
              .matcher(Files.readString(page))
              .results()
              .toList()) {
        assertThat(
                Files.readAllLines(
                        link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1)))
                    .stream()
                    .filter(line -> line.startsWith("#"))
                    .map(
                        heading ->
                            heading
                                .toLowerCase(Locale.ROOT)
                                .replaceFirst("#+ ", "")
                                .replaceAll("[^\\w -]", "")
                                .replace(' ', '-')))
            .as("%s in %s", link.group(), page)
            .contains(link.group(2));
      }
    }
  }

  @Test
  void theManualStaysShortAndItsLinesFitAnEditor() throws IOException {
    long words = 0;
    for (Path page : pages()) {
      words += page.endsWith("tables.md") ? 0 : Files.readString(page).split("\\s+").length;
      assertThat(Files.readAllLines(page))
          .filteredOn(line -> !line.startsWith("|") && !line.contains("https://"))
          .allMatch(line -> line.length() <= 120);
    }
    assertThat(words).isLessThanOrEqualTo(21_500);
  }

  @Test
  void theManualNamesEveryOption() throws IOException {
    String manual = Files.readString(Cli.ROOT.resolve("docs/commands.md"));
    for (String command :
        List.of(
            "run",
            "compare",
            "plan",
            "advise",
            "boundary",
            "simulate",
            "explain",
            "sweep",
            "seal",
            "reproduce")) {
      assertThat(
              Pattern.compile("(?m)^ +(--[a-z-]+)")
                  .matcher(Cli.ok(null, command + " --help").out())
                  .results()
                  .map(option -> option.group(1)))
          .isNotEmpty()
          .allMatch(option -> manual.contains("`" + option));
    }
  }

  @Test
  void everyExampleOfTheHelpIsAValidCommandLine() {
    CommandLine root = Headroom.commandLine(null);
    for (String command : root.getSubcommands().keySet()) {
      assertThat(
              Pattern.compile("(?m)^  headroom (.*?) +# ")
                  .matcher(Cli.ok(null, command + " --help").out())
                  .results())
          .isNotEmpty()
          .allSatisfy(
              example ->
                  assertThat(
                          root.parseArgs(example.group(1).split(" "))
                              .subcommand()
                              .commandSpec()
                              .name())
                      .isEqualTo(command));
    }
  }

  @Test
  void everySchedulerHasItsLine() {
    assertThat(Policies.names())
        .extracting(PolicyWords::of)
        .doesNotHaveDuplicates()
        .doesNotContain(PolicyWords.of("mine"));
  }
}
