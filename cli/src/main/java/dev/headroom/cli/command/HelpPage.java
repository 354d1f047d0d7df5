package dev.headroom.cli.command;

import dev.headroom.cli.option.Heading;
import java.lang.reflect.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Lays out {@code --help}: examples first, and then the options under headings. */
final class HelpPage {
  private static final String GENERAL = "Options";

  /** For each command, pairs of a command line and what it does. */
  private static final Map<String, List<List<String>>> EXAMPLES =
      Map.ofEntries(
          Map.entry(
              "headroom",
              List.of(
                  List.of("run", "the whole analysis, on a built-in sample"),
                  List.of("run jobs.csv", "the same on your own log"),
                  List.of("plan --help", "the options of one command"))),
          Map.entry(
              "run",
              List.of(
                  List.of("run jobs.csv --capacity train=512", "a pool of known size"),
                  List.of("run jobs.txt --slurm-conf slurm.conf", "under your own Slurm settings"),
                  List.of("run jobs.csv --fail-on past", "as a check in a script"))),
          Map.entry(
              "ingest",
              List.of(
                  List.of("ingest jobs.csv --column gpus=cards", "a column with another name"))),
          Map.entry(
              "measure",
              List.of(
                  List.of("measure jobs.txt --pool-by gpu-type", "a pool for each type of card"))),
          Map.entry(
              "waits",
              List.of(List.of("waits jobs.csv --max-wait 24h", "who waited over a day, and why"))),
          Map.entry(
              "place",
              List.of(
                  List.of("place jobs.csv --job-size train=256", "could the pool take this job?"))),
          Map.entry(
              "replay",
              List.of(
                  List.of(
                      "replay jobs.csv --policy easy,srpt-np", "two schedulers on the same jobs"))),
          Map.entry(
              "plan",
              List.of(
                  List.of("plan jobs.csv --add 64x24h@2/week", "two more large jobs a week"),
                  List.of(
                      "plan jobs.csv --growth 1.3 --target p95=4h",
                      "the GPUs that growth would need"))),
          Map.entry(
              "export",
              List.of(
                  List.of("export --table-format openmetrics", "the last run, for Prometheus"))),
          Map.entry(
              "compare",
              List.of(
                  List.of("compare march april --fail-on worse", "did any verdict get worse?"))),
          Map.entry(
              "explain",
              List.of(
                  List.of(
                      "explain jobs.csv --policy srpt --baseline easy",
                      "why srpt delayed a large job"))),
          Map.entry(
              "boundary",
              List.of(
                  List.of(
                      "boundary --concurrency 10 --frequency 0.002", "one published boundary"))),
          Map.entry(
              "sweep",
              List.of(
                  List.of("sweep by-node-size", "a bundled study"),
                  List.of("sweep study.yaml", "a study of your own"))),
          Map.entry(
              "seal", List.of(List.of("seal study.yaml", "fix its predictions before it runs"))),
          Map.entry("reproduce", List.of(List.of("reproduce", "every published study"))),
          Map.entry(
              "data",
              List.of(
                  List.of("data list", "the traces and their licences"),
                  List.of("data fetch philly", "download one"))),
          Map.entry(
              "simulate",
              List.of(
                  List.of(
                      "simulate --gpus 64 --needs 1:0.9,32:0.1 --load 0.85",
                      "a pool with two sizes of job"))));

  private HelpPage() {}

  static void install(CommandLine root) {
    Map<String, CommandLine.IHelpSectionRenderer> sections =
        new HashMap<>(root.getHelpSectionMap());
    sections.put(UsageMessageSpec.SECTION_KEY_PARAMETER_LIST_HEADING, HelpPage::examples);
    sections.put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, HelpPage::options);
    sections.put(
        UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING,
        help -> help.subcommands().isEmpty() ? "" : "\nCommands:\n");
    root.setHelpSectionMap(sections);
  }

  private static String examples(CommandLine.Help help) {
    List<List<String>> examples = EXAMPLES.getOrDefault(help.commandSpec().name(), List.of());
    int width = examples.stream().mapToInt(example -> example.get(0).length()).max().orElse(0);
    StringBuilder text = new StringBuilder(examples.isEmpty() ? "" : "\nExamples:\n");
    for (List<String> example : examples) {
      text.append("  headroom ")
          .append(example.get(0))
          .append(" ".repeat(width - example.get(0).length()))
          .append("  # ")
          .append(example.get(1))
          .append('\n');
    }
    return text + (help.commandSpec().positionalParameters().isEmpty() ? "" : "\nArguments:\n");
  }

  private static String options(CommandLine.Help help) {
    Map<String, List<OptionSpec>> byHeading =
        new LinkedHashMap<>(Map.of(GENERAL, new ArrayList<>()));
    for (OptionSpec option : help.commandSpec().options()) {
      Heading heading =
          option.userObject() instanceof Member member
              ? member.getDeclaringClass().getAnnotation(Heading.class)
              : null;
      byHeading
          .computeIfAbsent(heading == null ? GENERAL : heading.value(), any -> new ArrayList<>())
          .add(option);
    }
    return byHeading.entrySet().stream()
        .map(
            group ->
                "\n" + group.getKey() + ":\n" + help.optionListExcludingGroups(group.getValue()))
        .collect(Collectors.joining());
  }
}
