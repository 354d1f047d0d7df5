package dev.headroom.cli.command;

import dev.headroom.cli.option.Converters;
import dev.headroom.cli.option.GivenOptions;
import dev.headroom.cli.option.SeedFlags;
import dev.headroom.cli.option.SyntheticFlags;
import dev.headroom.cli.option.SyntheticNodeFlags;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.text.Numbers;
import dev.headroom.simulation.boundary.Runner;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.workload.Averages;
import dev.headroom.simulation.workload.ClassResult;
import dev.headroom.simulation.workload.JobClass;
import dev.headroom.simulation.workload.RunResult;
import dev.headroom.simulation.workload.Scheduler;
import dev.headroom.simulation.workload.Seed;
import dev.headroom.simulation.workload.SyntheticRun;
import dev.headroom.simulation.workload.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.math3.util.ArithmeticUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** Runs one synthetic workload, and shows how each class of job fares. */
@Command(
    name = "simulate",
    description = "Simulates one pool with Poisson arrivals and exponential durations.")
@SuppressWarnings("NullAway.Init") // picocli fills in the parent and the spec.
final class SimulateCommand implements Callable<Integer> {
  private static final Pattern NEED =
      Pattern.compile("\\s*(\\d{1,9}(?:\\.\\d{1,3})?)(?::(\\d*\\.?\\d+(?:[eE]-?\\d{1,2})?))?\\s*");

  @ParentCommand Headroom root;
  @Spec CommandSpec spec;

  @Option(
      names = "--gpus",
      paramLabel = "N",
      description = "The size of the pool. Needed unless --nodes states it.")
  int gpus;

  @Option(
      names = "--needs",
      paramLabel = "GPUS:WEIGHT",
      required = true,
      split = ",",
      description = "The classes of jobs, as in 1:0.9,32:0.1.")
  List<String> needs = new ArrayList<>();

  @Option(
      names = "--load",
      paramLabel = "X",
      defaultValue = "0.85",
      description = "The offered load. Default: 0.85.")
  double load;

  @Option(
      names = "--jobs",
      paramLabel = "N",
      defaultValue = "30000",
      description = "Jobs in each run, of which the first fifth are warm-up. Default: 30000.")
  int jobs;

  @Mixin SeedFlags randomness = new SeedFlags();
  @Mixin SyntheticFlags synthetic = new SyntheticFlags();
  @Mixin SyntheticNodeFlags nodes = new SyntheticNodeFlags();

  record ClassFigures(
      double need,
      double share,
      long jobs,
      long unfinished,
      @Nullable Double meanResponse,
      @Nullable Double flowBalance) {}

  record Result(
      String policy,
      int gpus,
      double load,
      int jobs,
      int seeds,
      long seed,
      @Nullable Double meanResponse,
      long unfinished,
      double meanRunning,
      double utilization,
      List<ClassFigures> classes,
      @Nullable Double extraNodes,
      @Nullable Double warmShare) {}

  @Override
  public Integer call() throws IOException {
    Session session = root.session();
    GivenOptions given = new GivenOptions(spec);
    List<Node> stated = nodes.nodes(gpus, given, session.progress()::warn);
    gpus = stated.isEmpty() ? gpus : stated.stream().mapToInt(Node::gpus).sum();
    Scheduler scheduler =
        nodes.onto(synthetic.scheduler(randomness, gpus, given, session.progress()), stated);
    boolean onNodes = scheduler.policy().runsOnNodes(scheduler.scale().hardware());
    List<Seed> seeds = randomness.seeds(1);
    List<JobClass> classes = needs.stream().map(this::jobClass).toList();
    // Fractions of a GPU are simulated in their common unit.
    long unit =
        classes.stream().mapToLong(JobClass::need).reduce(JobRow.MILLI, ArithmeticUtils::gcd);
    Workload workload =
        Converters.checked(
            () ->
                new Workload(
                    gpus * JobRow.MILLI / unit,
                    classes.stream().map(c -> new JobClass(c.need() / unit, c.weight())).toList(),
                    load));
    SyntheticRun run =
        Converters.checked(() -> new SyntheticRun(workload, scheduler, List.of(jobs)));
    SyntheticFlags.warnOfGaps(session.progress(), scheduler.policy(), workload);

    Averages averages = Averages.of(Runner.HERE.run(run, seeds), 0);
    List<ClassFigures> figures = new ArrayList<>();
    for (int index = 0; index < classes.size(); index++) {
      Function<RunResult, ClassResult> own = RunResult.ofClass(index);
      figures.add(
          new ClassFigures(
              (double) classes.get(index).need() / JobRow.MILLI,
              workload.frequency(index),
              averages.total(own).arrivals(),
              averages.total(own).unfinished(),
              averages.meanResponse(own),
              averages.flowBalance(own)));
    }
    Result result =
        new Result(
            scheduler.policy().toString(),
            gpus,
            load,
            jobs,
            seeds.size(),
            randomness.base,
            averages.meanResponse(RunResult::allClasses),
            averages.total(RunResult::allClasses).unfinished(),
            averages.concurrency(),
            averages.utilization(),
            figures,
            onNodes ? averages.extraNodes() : null,
            onNodes ? averages.warmShare() : null);
    session.print(synthetic.show(result, page(result)));
    return Headroom.DONE;
  }

  /** A class whose need is in thousandths of a GPU. */
  private JobClass jobClass(String text) {
    Matcher parts = NEED.matcher(text);
    long need = parts.matches() ? Numbers.PLAIN.thousandths(parts.group(1)) : 0;
    double weight =
        need > 0 ? Double.parseDouble(Objects.requireNonNullElse(parts.group(2), "1")) : 0;
    if (weight == 0 || need > gpus * JobRow.MILLI) {
      throw UserError.invalid(
          "--needs", text, "GPUS:WEIGHT, both above 0, with at most the pool's " + gpus + " GPUs");
    }
    return new JobClass(need, weight);
  }

  private static Document page(Result result) {
    Grid<ClassFigures> table =
        new Grid<>(result.classes())
            .amount("Need", ClassFigures::need)
            .number("Share", ClassFigures::share, share -> Words.significant(share, 3))
            .amount("Jobs", ClassFigures::jobs)
            .amount("Unfinished", ClassFigures::unfinished)
            .fixed("Mean response", ClassFigures::meanResponse, 3)
            .fixed("Flow balance", ClassFigures::flowBalance, 3);
    return new Document()
        .text(
            result.policy()
                + " on "
                + Words.count(result.gpus(), "GPU")
                + " at load "
                + result.load()
                + ", "
                + Words.count(result.jobs(), "job")
                + " x "
                + Words.count(result.seeds(), "seed")
                + ":")
        .table(table)
        .paragraph(
            "Mean response "
                + figure(result.meanResponse())
                + " (in mean durations, over finished jobs), concurrency "
                + Words.fixed(result.meanRunning(), 1)
                + ", utilization "
                + Words.fixed(result.utilization(), 3)
                + "."
                + (result.extraNodes() == null
                    ? ""
                    : " A start takes "
                        + figure(result.extraNodes())
                        + " extra nodes on average, and a share of "
                        + figure(result.warmShare())
                        + " are warm."));
  }

  private static String figure(@Nullable Double value) {
    return value == null ? "-" : Words.fixed(value, 3);
  }
}
