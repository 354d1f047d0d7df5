package dev.headroom.benchmarks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The one command. */
@Command(
    name = "benchmarks/run",
    mixinStandardHelpOptions = true,
    description = "Times contenders in interleaved rounds, after checking that they agree.")
public final class Benchmarks implements Callable<Integer> {
  enum Suite {
    SIMULATORS,
    SCALING,
    NODES,
    REPLAY,
    SLURM,
    COMMANDS,
    MEASURE,
    HUGE,
    WAITS,
    SITE,
    SITES,
    KUEUE,
    INFERENCE,
    FAULTS,
    ADVISE,
    PLAN,
    LARGE,
    START,
    PLUMBING,
    EARLIER,
    RUN,
    COVERAGE
  }

  @Parameters(
      paramLabel = "SUITE",
      description =
          "Any of ${COMPLETION-CANDIDATES}. Default: simulators, scaling, commands, measure.")
  List<Suite> suites = new ArrayList<>();

  @Option(names = "--rounds", defaultValue = "3", description = "Default: 3.")
  int rounds;

  @Option(
      names = "--against",
      paramLabel = "NAME=COMMAND",
      description =
          "Another simulator. It gets {policy} and {jobs}, and prints the mean response last.")
  Map<String, String> others = new LinkedHashMap<>();

  @Option(
      names = "--earlier",
      paramLabel = "LAUNCHER",
      description = "The launcher of another build of Headroom, for the suites earlier and run.")
  @Nullable Path earlier;

  @Option(
      names = "--log",
      description =
          "The log of the suites replay, slurm, sites, plan, advise and run. Default: the built-in"
              + " sample.")
  @Nullable Path log;

  @Option(
      names = "--work",
      description =
          "The folder for generated files and results.json. Default: benchmarks/target/work.")
  Path work = Path.of(System.getProperty("headroom.root", "."), "benchmarks", "target", "work");

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Benchmarks()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    Product product =
        new Product(
            Path.of(System.getProperty("headroom.root", "."), "headroom"),
            Files.createDirectories(work));
    List<Match.Result> results = new ArrayList<>();
    for (Suite suite :
        suites.isEmpty()
            ? List.of(Suite.SIMULATORS, Suite.SCALING, Suite.COMMANDS, Suite.MEASURE)
            : suites) {
      for (Match match : matches(suite, product)) {
        results.add(match.play(rounds));
        System.out.println(page(results.get(results.size() - 1)));
      }
    }
    new ObjectMapper()
        .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
        .writerWithDefaultPrettyPrinter()
        .writeValue(work.resolve("results.json").toFile(), results);
    return 0;
  }

  private List<Match> matches(Suite suite, Product product) throws Exception {
    return switch (suite) {
      case SIMULATORS -> SimulatorMatches.againstOthers(product, others);
      case SCALING -> SimulatorMatches.againstItself();
      case NODES -> List.of(SimulatorMatches.onNodes());
      case REPLAY -> ReplayMatches.of(product, log);
      case SLURM -> List.of(ReplayMatches.underSlurm(product, log));
      case COMMANDS ->
          List.of(
              product.timed(
                  "the published grid", "about 30 s", "reproduce --study alpha-grid,easy-health"),
              product.timed("the main job on the sample", "about 25 s", "run"));
      case MEASURE -> List.of(MeasureMatches.againstDuckDb(product));
      case HUGE -> List.of(MeasureMatches.againstItself(product));
      case WAITS -> WaitsMatches.all(product);
      case SITE -> List.of(WaitsMatches.onSite(product));
      case SITES -> SiteReplayMatches.all(product, log);
      case KUEUE -> KueueMatches.all(product);
      case INFERENCE -> {
        System.out.println(Inference.report());
        yield List.of();
      }
      case FAULTS -> {
        System.out.println(AdviceQuality.report(product));
        yield List.of();
      }
      case ADVISE ->
          List.of(
              product.timed(
                  "advise",
                  "at most 180 s",
                  "advise " + (log == null ? "" : Contender.quoted(log))));
      case PLAN -> planning(product);
      case LARGE -> RunMatches.onLargePools(product);
      case START -> RunMatches.startUp(product);
      case RUN -> List.of(RunMatches.againstEarlier(earlier(), product, log));
      case PLUMBING -> PlumbingMatches.all();
      case EARLIER -> {
        Product other = earlier();
        List<Match> matches = new ArrayList<>(SimulatorMatches.againstEarlier(other, product));
        matches.add(MeasureMatches.againstEarlier(other, product));
        yield matches;
      }
      case COVERAGE -> {
        System.out.println(Coverage.report());
        yield List.of();
      }
    };
  }

  /** Reading the log and start-up are included. */
  private List<Match> planning(Product product) {
    String plan =
        "plan " + (log == null ? "--pool language" : "--pool-by none " + Contender.quoted(log));
    return Stream.of("--growth 1.3 --target p95=4h", "--growth 1.3 --target p95=48h", "--map")
        .map(question -> product.timed("plan " + question, "about 30 s", plan + " " + question))
        .toList();
  }

  private Product earlier() {
    return new Product(requireNonNull(earlier, "Name the other build with --earlier."), work);
  }

  private static Document page(Match.Result result) {
    Grid<Match.Standing> table =
        new Grid<>(result.standings())
            .text("Contender", Match.Standing::contender)
            .fixed("Best, s", Match.Standing::bestSeconds, 3)
            .fixed("Jobs a second", row -> row.jobs() == 1 ? null : row.jobsPerSecond(), 0)
            .number("Spread", Match.Standing::spread, Words::percent)
            .fixed("Time a job / first", Match.Standing::bestRatio, 2)
            .text(
                "Each round",
                row ->
                    row.ratios().stream()
                        .map(ratio -> Words.fixed(ratio, 2))
                        .collect(Collectors.joining(" ")));
    return new Document().text(result.match() + " (target: " + result.target() + ")").table(table);
  }
}
