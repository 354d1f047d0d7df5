package dev.headroom.cli.command;

import dev.headroom.bridge.search.SearchFindings;
import dev.headroom.bridge.search.Searches;
import dev.headroom.cli.option.Converters;
import dev.headroom.cli.option.GivenOptions;
import dev.headroom.cli.option.SearchFlags;
import dev.headroom.cli.option.SyntheticFlags;
import dev.headroom.data.table.CsvWriter;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import dev.headroom.export.wording.SearchSentences;
import dev.headroom.simulation.boundary.Axis;
import dev.headroom.simulation.boundary.BoundarySensitivity;
import dev.headroom.simulation.boundary.Crossing;
import dev.headroom.simulation.boundary.CrossingSearch;
import dev.headroom.simulation.boundary.Curve;
import dev.headroom.simulation.boundary.Frequency;
import dev.headroom.simulation.boundary.Horizons;
import dev.headroom.simulation.boundary.MatchedModel;
import dev.headroom.simulation.boundary.Runner;
import dev.headroom.simulation.boundary.SearchSettings;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Scheduler;
import dev.headroom.simulation.workload.Seed;
import dev.headroom.simulation.workload.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** Finds the boundary of the matched view for a concurrency and a frequency. */
@Command(
    name = "boundary",
    description = "Finds the ratio at which large jobs starve, by the published method.")
@SuppressWarnings("NullAway.Init") // picocli fills in the parent and the spec.
final class BoundaryCommand implements Callable<Integer> {
  /** About how many full probes a search costs. */
  private static final int USUAL_PROBES = 4;

  @ParentCommand Headroom root;
  @Spec CommandSpec spec;

  @Option(
      names = "--concurrency",
      paramLabel = "X",
      required = true,
      description = "The mean number of running jobs.")
  double concurrency;

  @Option(
      names = "--frequency",
      paramLabel = "X",
      defaultValue = "0.002",
      description = "The share of arrivals that are large. Default: 0.002.")
  double frequency;

  @Mixin SearchFlags search = new SearchFlags();
  @Mixin SyntheticFlags synthetic = new SyntheticFlags();

  record Probe(
      double ratio, double alpha, double backlogGrowth, double meanResponse, double flowBalance) {}

  record Result(
      String policy,
      double concurrency,
      double frequency,
      double load,
      int seeds,
      long seed,
      double alphaLine,
      String outcome,
      @Nullable Double boundary,
      @Nullable Double low,
      @Nullable Double high,
      @Nullable Double boundaryLine03,
      @Nullable Double boundaryLine07,
      String note,
      List<Probe> probes) {}

  @Override
  public Integer call() throws IOException {
    Session session = root.session();
    Scheduler scheduler =
        synthetic.scheduler(
            search.randomness,
            MatchedModel.PUBLISHED_GPUS,
            new GivenOptions(spec),
            session.progress());
    List<Seed> seeds = search.seeds();
    double line = search.alphaLine();
    MatchedModel model =
        Converters.checked(
            () ->
                new MatchedModel(concurrency, Frequency.stated(SearchFlags.frequency(frequency))));
    Axis axis = model.ratios();
    if (axis.highest() < axis.lowest()) {
      throw new UserError(
          "No feasible ratio: frequency x ratio must stay under 0.85 / concurrency, and the search"
              + " starts at a ratio of 0.15. Lower --frequency or --concurrency.");
    }
    Workload lowest = model.at(axis.lowest());
    double jobs =
        Converters.checked(() -> Horizons.of(lowest)).stream()
            .mapToDouble(horizon -> horizon)
            .max()
            .orElseThrow();
    SyntheticFlags.warnOfGaps(session.progress(), scheduler.policy(), lowest);

    Function<Runner, Result> body =
        runner -> {
          Curve curve = new Curve(model::at, new SearchSettings(scheduler, seeds, line, runner));
          return result(scheduler.policy(), model, curve, CrossingSearch.find(curve, axis, line));
        };
    List<Searches.Search<Result>> searches =
        List.of(
            new Searches.Search<>(
                USUAL_PROBES * jobs * seeds.size() * scheduler.policy().relativeCost(), body));
    Searches.warnIfLong(
        searches,
        Math.min(seeds.size(), Runtime.getRuntime().availableProcessors()),
        "Fewer --seeds shorten it, and widen the interval.",
        session.progress());
    Result result = Searches.run(Runner.HERE, 1, session.progress(), searches).get(0);
    session.print(synthetic.show(result, page(result)));
    return Headroom.DONE;
  }

  private Result result(PolicySpec policy, MatchedModel model, Curve curve, Crossing crossing) {
    Axis axis = model.ratios();
    BoundarySensitivity sensitivity = BoundarySensitivity.of(curve, axis);
    List<Probe> probes = new ArrayList<>();
    curve
        .readings()
        .forEach(
            (step, reading) ->
                probes.add(
                    new Probe(
                        axis.value(step.doubleValue()),
                        reading.alpha(),
                        reading.backlogGrowth(),
                        reading.meanResponse(),
                        reading.flowBalance())));
    String note =
        String.join(" ", SearchSentences.of(SearchFindings.of(model, crossing, sensitivity)));
    return new Result(
        policy.toString(),
        concurrency,
        frequency,
        model.load(),
        search.randomness.count,
        search.randomness.base,
        search.alphaLine(),
        Words.label(crossing.outcome()),
        crossing.ifFound(Crossing::value),
        crossing.ifFound(Crossing::low),
        crossing.ifFound(Crossing::high),
        sensitivity.atLowLine(),
        sensitivity.atHighLine(),
        note,
        probes);
  }

  private static Document page(Result result) {
    Grid<Probe> table =
        new Grid<>(result.probes())
            .fixed("Ratio", Probe::ratio, 3)
            .fixed("Alpha", Probe::alpha, 2)
            .fixed("Backlog growth", Probe::backlogGrowth, 2)
            .fixed("Mean response", Probe::meanResponse, 1)
            .fixed("Flow balance", Probe::flowBalance, 3);
    Document page =
        new Document()
            .text(
                result.policy()
                    + " at concurrency "
                    + Words.amount(result.concurrency())
                    + ", frequency "
                    + CsvWriter.plain(result.frequency())
                    + ", load "
                    + result.load()
                    + ", "
                    + result.seeds()
                    + " seeds:")
            .table(table);
    if (result.boundary() != null && result.low() != null && result.high() != null) {
      page.paragraph(
          "Boundary: "
              + Words.fixed(result.boundary(), 3)
              + " (90% interval "
              + Words.fixed(result.low(), 3)
              + " to "
              + Words.fixed(result.high(), 3)
              + "). A job that takes more of the pool than this is starved.");
    }
    if (result.boundaryLine03() != null && result.boundaryLine07() != null) {
      page.text(
          "Alpha crosses 0.3 at "
              + Words.fixed(result.boundaryLine03(), 2)
              + ", and 0.7 at "
              + Words.fixed(result.boundaryLine07(), 2)
              + ".");
    }
    return page.text(result.note());
  }
}
