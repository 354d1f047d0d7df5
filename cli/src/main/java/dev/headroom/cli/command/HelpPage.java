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
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Lays out {@code --help}: examples first, and then the options under headings. */
final class HelpPage {
  private static final String GENERAL = "Options";

  /** Each is a command line and, after a #, what it does. Its first word names the command. */
  private static final String EXAMPLES =
      """
      run site # the folder that headroom-collect made
      run jobs.csv --capacity train=512 # a pool of known size
      run jobs.txt --slurm-conf slurm.conf # under your own Slurm settings
      run jobs.csv --fail-on past # as a check in a script
      ingest jobs.csv --column gpus=cards # a column with another name
      measure jobs.txt --pool-by gpu-type # a pool for each type of card
      waits jobs.csv --max-wait 24h # who waited over a day, and why
      place jobs.csv --job-size train=256 # could the pool take this job?
      replay jobs.csv --policy easy,srpt-np # two schedulers on the same jobs
      plan jobs.csv --add 64x24h@2/week # two more large jobs a week
      plan jobs.csv --growth 1.3 --target p95=4h # the GPUs that growth would need
      advise site # what should we change?
      advise site --goal large --max-loss 10% # help large jobs, at little cost to the rest
      export --table-format openmetrics # the last run, for Prometheus
      compare march april --fail-on worse # did any verdict get worse?
      outcome out --name nightly # how a run in cluster mode ended
      explain jobs.csv --policy srpt --baseline easy # why srpt delayed a large job
      boundary --concurrency 10 --frequency 0.002 # one published boundary
      sweep by-node-size # a bundled study
      sweep study.yaml # a study of your own
      seal study.yaml # fix its predictions before it runs
      reproduce # every published study
      data list # the traces and their licences
      data fetch philly # download one
      simulate --gpus 64 --needs 1:0.9,32:0.1 --load 0.85 # a pool with two sizes of job
      """;

  private static final String FIRST_STEPS =
      """
      run # the whole analysis, on a built-in sample
      run jobs.csv # the same on your own log
      collect site # on a Slurm cluster: gather its jobs, nodes and limits
      run site # why its jobs waited, with no options
      advise site # what to change there
      plan --help # the options of one command
      """;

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
    CommandSpec command = help.commandSpec();
    List<List<String>> examples =
        (command.parent() == null
                ? FIRST_STEPS.lines()
                : EXAMPLES.lines().filter(line -> line.startsWith(command.name() + " ")))
            .map(line -> List.of(line.split(" # ", 2)))
            .toList();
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
