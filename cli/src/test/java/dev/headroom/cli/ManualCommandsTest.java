package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.export.advise.AdviceDocument;
import dev.headroom.export.plan.PlanDocument;
import dev.headroom.export.run.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the commands that the task pages show, and each that a summary or a page then suggests. */
@Tag("walkthrough")
class ManualCommandsTest {

  private static final Pattern SHOWN = Pattern.compile("(?m)^\\./headroom ([^#\\n]*)");
  private static final Pattern SUGGESTED =
      Pattern.compile(
          "(?m)\\bheadroom ((?:plan|advise|run|waits|explain|measure)\\b.*?)(?: --out"
              + " \\S+|\\.?(?=<|$))");

  @TempDir Path temp;

  /** What stands in for each file or download that a page names. */
  private Map<String, Object> filesOf(String page, String text) throws IOException {
    Path samples = Cli.ROOT.resolve("ingest/src/test/resources/samples");
    return switch (page) {
      case "slurm.md" -> Map.of("headroom-site", AdviseTest.site(temp, "normal"));
      case "kubernetes.md" -> {
        Path site = KueueSiteTest.site(temp, "nlp-queue");
        yield Map.of(
            "headroom-site",
            site,
            "edited-queues.yaml",
            Files.writeString(
                temp.resolve("edited.yaml"),
                Files.readString(site.resolve("queues.yaml")).replace("Any", "Never")),
            "jobs.csv",
            Files.writeString(temp.resolve("jobs.csv"), text.split("```csv\n")[1].split("```")[0]));
      }
      case "traces.md" -> Map.of("philly", samples.resolve("philly.jsonl"));
      default -> Map.of();
    };
  }

  private Cli run(String command, Map<String, Object> files) throws Exception {
    Object[] words =
        Arrays.stream(Cli.asTyped(command)).map(word -> files.getOrDefault(word, word)).toArray();
    return Cli.run(
            Map.of("HEADROOM_CACHE", temp.resolve("cache").toString()),
            command.startsWith("data ") ? null : temp.resolve("out"),
            words)
        .expect(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"slurm.md", "kubernetes.md", "traces.md", "plan.md", "advise.md"})
  void everyCommandOfATaskPageWorksAndSoDoesWhatItSuggests(String page) throws Exception {
    String text = Files.readString(Cli.ROOT.resolve("docs").resolve(page));
    Map<String, Object> files = filesOf(page, text);
    List<String> commands =
        SHOWN.matcher(text).results().map(line -> line.group(1).strip()).toList();
    Set<String> tried = new HashSet<>();
    for (String command : commands) {
      StringBuilder said = new StringBuilder(run(command, files).out());
      for (String name : List.of(Report.FILE, AdviceDocument.FILE, PlanDocument.FILE)) {
        Path file = temp.resolve("out").resolve(name);
        said.append(
            Files.exists(file)
                ? StringEscapeUtils.unescapeHtml4(
                    StringUtils.substringBetween(Files.readString(file), "<main>", "</main>"))
                : "");
      }
      for (String suggested :
          SUGGESTED
              .matcher(said)
              .results()
              .map(found -> found.group(1))
              .filter(tried::add)
              .toList()) {
        run(suggested, Map.of());
      }
    }
    assertThat(commands).isNotEmpty();
    assertThat(tried.isEmpty()).as("only plans suggest nothing").isEqualTo(page.equals("plan.md"));
  }
}
