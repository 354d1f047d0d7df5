package dev.headroom.cli.option;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.plan.AddAtRate;
import dev.headroom.bridge.plan.AddFromFile;
import dev.headroom.bridge.plan.Change;
import dev.headroom.bridge.plan.Growth;
import dev.headroom.bridge.plan.RequestTrim;
import dev.headroom.bridge.plan.SiteChange;
import dev.headroom.data.io.Location;
import dev.headroom.data.user.Flags;
import dev.headroom.data.user.TypedDuration;
import dev.headroom.data.user.UserError;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.site.PoolAmounts;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The changes that a plan tries. */
@Heading("The change")
final class ChangeFlags {
  private static final String ADD_FORM =
      "SIZExLENGTH@COUNT/week, as in 128x12h@2/week, with /hour, /day or /month as you like; or a"
          + " table of jobs that exists";
  private static final Pattern RATE =
      Pattern.compile(
          "(?i)([\\d.]+) ?[x*×] ?([\\d.]+ ?[a-z]+) ?@ ?(\\d{1,9}(?:\\.\\d+)?|\\.\\d+) ?/"
              + " ?(hour|h|day|d|week|wk|w|month)");
  private static final Map<Character, Double> PERIODS_A_WEEK =
      Map.of('h', 168.0, 'd', 7.0, 'w', 1.0, 'm', 7.0 / 30);
  private static final Pattern NODES = Pattern.compile("(?i)([1-9]\\d{0,4}) ?[x*×] ?(.+)");
  private static final double MOST_GROWTH = 10;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description =
          "One setting in Slurm's or Kueue's words, as in bf_window=10080,"
              + " qos.normal.MaxTRESPerUser=gres/gpu=32 or nlp-queue.a100.nominalQuota=24. Repeat"
              + " it to change several at once.")
  List<String> settings = new ArrayList<>();

  @Option(
      names = "--with",
      paramLabel = "FILE",
      description =
          "An edited slurm.conf, queues.yaml or another of the site's files, in place of today's."
              + " Repeat it for several.")
  List<String> files = new ArrayList<>();

  @Option(
      names = "--add-nodes",
      paramLabel = "COUNTxTYPE",
      description =
          "More nodes like those of a type, as in 4xa100. Repeat it to add several types at once.")
  List<String> nodes = new ArrayList<>();

  @Option(
      names = "--trim",
      paramLabel = "cpu,mem",
      split = ",",
      description = "Jobs ask for at most their GPUs' share of a node's CPUs, memory or both.")
  List<String> trimmed = new ArrayList<>();

  @Option(
      names = "--add",
      paramLabel = "SIZExLENGTH@RATE|FILE",
      description =
          "New jobs, as in 128x12h@2/week, or from a table. Repeat it to add several kinds at"
              + " once.")
  List<String> additions = new ArrayList<>();

  @Option(
      names = "--growth",
      paramLabel = "X",
      split = ",",
      description = "More of the same work: 1.3 is 30%% more GPU time.")
  List<String> growths = new ArrayList<>();

  @Option(names = "--gpus", paramLabel = "N", split = ",", description = "Other capacities.")
  List<String> capacities = new ArrayList<>();

  @Option(
      names = "--card",
      paramLabel = "TYPE[=SPEED]",
      split = ",",
      description = "The type of card in the nodes that --gpus or --target adds.")
  List<String> cards = new ArrayList<>();

  @Option(
      names = Flags.MERGE,
      paramLabel = "POOL",
      split = ",",
      description = "Joins these pools into one.")
  List<String> merged = new ArrayList<>();

  @Option(
      names = Flags.COHORT,
      paramLabel = "POOL",
      split = ",",
      description =
          "Lets these pools borrow from each other and reclaim what they have lent, as in Kueue.")
  List<String> cohort = new ArrayList<>();

  @Option(
      names = "--max-time",
      paramLabel = "TIME",
      split = ",",
      description = "Longer jobs run in pieces, and each later piece pays --restart-cost.")
  List<String> maxTimes = new ArrayList<>();

  @Option(names = "--try", paramLabel = "POLICY", split = ",", description = "Other schedulers.")
  List<String> policies = new ArrayList<>();

  /** A list of alternatives for each option that was given, and for each --add. */
  List<List<Change>> changes(PolicyChoice choice) throws IOException {
    List<List<Change>> lists = new ArrayList<>();
    files.forEach(
        file ->
            lists.add(
                List.of(new SiteChange.WithFile("with " + file, Location.of(file).toString()))));
    settings.forEach(setting -> lists.add(List.of(setting(setting.strip()))));
    nodes.forEach(typed -> lists.add(each(List.of(typed.split(",", -1)), ChangeFlags::nodes)));
    if (!trimmed.isEmpty()) {
      lists.add(List.of(trim()));
    }
    for (String addition : additions) {
      lists.add(additions(addition.strip()));
    }
    lists.add(each(growths, ChangeFlags::growth));
    // Without this, 1,024 would be a list of two capacities.
    capacities.stream()
        .filter(text -> text.matches("0\\d\\d"))
        .findFirst()
        .ifPresent(
            text -> {
              throw UserError.invalid(
                  "--gpus",
                  String.join(",", capacities),
                  "numbers of GPUs, with no thousands separator");
            });
    lists.add(
        each(
            capacities,
            text -> new Change.Capacity("gpus " + text, PoolAmounts.milliGpus("--gpus", text))));
    lists.add(each(cards, ChangeFlags::card));
    if (!merged.isEmpty()) {
      lists.add(
          List.of(
              new Change.Merge(
                  "merge " + String.join(",", merged),
                  merged.stream().map(String::strip).toList())));
    }
    if (!cohort.isEmpty()) {
      lists.add(List.of(cohort(choice)));
    }
    lists.add(
        each(
            maxTimes,
            text ->
                new Change.MaxTime(
                    "max-time " + text,
                    millis(text)
                        .orElseThrow(
                            () ->
                                UserError.invalid(
                                    "--max-time",
                                    text,
                                    "a length of time with its unit, as in 48h or 2d")))));
    lists.add(each(policies, text -> new Change.OtherPolicy("try " + text, choice.named(text))));
    return lists.stream().filter(list -> !list.isEmpty()).toList();
  }

  private Change trim() {
    String typed = String.join(",", trimmed);
    if (!Set.of("cpu", "mem").containsAll(trimmed)) {
      throw UserError.invalid("--trim", typed, "cpu, mem or cpu,mem");
    }
    return new RequestTrim("trim " + typed, trimmed.contains("cpu"), trimmed.contains("mem"));
  }

  private Change cohort(PolicyChoice choice) {
    if (!merged.isEmpty() || !policies.isEmpty() || !cards.isEmpty()) {
      throw new UserError(
          "--cohort cannot be combined with --merge, --try or --card. Make a plan for each.");
    }
    String typed = "cohort " + String.join(",", cohort);
    List<String> names = cohort.stream().map(String::strip).toList();
    return choice.hasQueues()
        ? new SiteChange.JoinQueues(typed, names)
        : new Change.Cohort(typed, names);
  }

  private static List<Change> each(List<String> typed, Function<String, Change> read) {
    return typed.stream().map(String::strip).distinct().map(read).toList();
  }

  private static List<Change> additions(String text) throws IOException {
    List<String> parts = List.of(text.split(",", -1));
    if (RATE.matcher(parts.get(0).strip()).matches()) {
      return each(parts, ChangeFlags::atRate);
    }
    for (List<String> files : List.of(List.of(text), parts)) {
      if (allExist(files)) {
        return each(files, file -> new AddFromFile("add " + file, file));
      }
    }
    throw UserError.invalid("--add", text, ADD_FORM);
  }

  private static boolean allExist(List<String> files) throws IOException {
    for (String file : files) {
      if (file.isBlank() || !Location.of(file.strip()).exists()) {
        return false;
      }
    }
    return true;
  }

  private static Change atRate(String text) {
    Matcher parts = RATE.matcher(text);
    Optional<Long> length =
        parts.matches() && Double.parseDouble(parts.group(3)) > 0
            ? millis(parts.group(2))
            : Optional.empty();
    if (length.isEmpty()) {
      throw UserError.invalid("--add", text, ADD_FORM);
    }
    double periods =
        requireNonNull(PERIODS_A_WEEK.get(Character.toLowerCase(parts.group(4).charAt(0))));
    return new AddAtRate(
        "add " + text,
        PoolAmounts.milliGpus("size in --add", parts.group(1)),
        length.get(),
        Double.parseDouble(parts.group(3)) * periods);
  }

  private static Change setting(String text) {
    String[] sides = text.split("=", 2);
    if (sides.length < 2) {
      throw UserError.invalid("--set", text, "KEY=VALUE, as in bf_window=10080");
    }
    return new SiteChange.Setting("set " + text, sides[0].strip(), sides[1].strip());
  }

  private static Change nodes(String text) {
    Matcher parts = NODES.matcher(text);
    if (!parts.matches()) {
      throw UserError.invalid(
          "--add-nodes", text, "COUNTxTYPE with a count from 1 to 99,999, as in 4xa100");
    }
    return new SiteChange.AddNodes(
        "add-nodes " + text, Integer.parseInt(parts.group(1)), parts.group(2));
  }

  private static Change card(String text) {
    String[] sides = text.split("=", 2);
    return new Change.Card(
        "card " + text,
        sides[0].strip(),
        sides.length == 1 ? null : ListedNode.speed("speed in --card", sides[1].strip()));
  }

  private static Change growth(String text) {
    double factor = text.matches("\\d{1,9}(\\.\\d+)?") ? Double.parseDouble(text) : 0;
    if (factor < 1 || factor > MOST_GROWTH) {
      throw UserError.invalid(
          "--growth", text, "a factor from 1 to 10, as in 1.3 for 30% more work");
    }
    return new Growth("growth " + text, factor);
  }

  private static Optional<Long> millis(String text) {
    return TypedDuration.parseWithUnit(text.toLowerCase(Locale.ROOT))
        .map(Duration::toMillis)
        .filter(millis -> millis > 0);
  }
}
