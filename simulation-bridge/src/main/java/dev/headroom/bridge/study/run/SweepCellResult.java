package dev.headroom.bridge.study.run;

import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.replay.PolicyWarnings;
import dev.headroom.bridge.search.SearchFindings;
import dev.headroom.bridge.study.spec.Study;
import dev.headroom.bridge.study.spec.SweepCell;
import dev.headroom.simulation.boundary.Axis;
import dev.headroom.simulation.boundary.BoundarySensitivity;
import dev.headroom.simulation.boundary.Crossing;
import dev.headroom.simulation.boundary.CrossingSearch;
import dev.headroom.simulation.boundary.Curve;
import dev.headroom.simulation.boundary.ProbeResult;
import dev.headroom.simulation.boundary.Runner;
import dev.headroom.simulation.boundary.SearchSettings;
import dev.headroom.simulation.workload.Averages;
import dev.headroom.simulation.workload.ClassResult;
import dev.headroom.simulation.workload.JobClass;
import dev.headroom.simulation.workload.RunResult;
import dev.headroom.simulation.workload.Scheduler;
import dev.headroom.simulation.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the simulations of one cell showed, and its rows in the tables. */
public record SweepCellResult(BoundaryRow boundary, NavigableMap<Long, ProbeResult> readings) {
  public static SweepCellResult of(
      Study study, int index, Runner runner, Function<SearchFindings, List<String>> wording) {
    SweepCell cell = study.cells().get(index);
    Curve curve =
        new Curve(
            cell::at,
            new SearchSettings(
                cell.scheduler(),
                study.seeds(),
                study.alphaLine(),
                runner,
                study.statedHorizons()));
    cell.sizes().forEach(size -> curve.at(size.step()));
    Axis axis = cell.model().ratios();
    Optional<Crossing> crossing = Optional.empty();
    BoundarySensitivity sensitivity = new BoundarySensitivity(null, null, Optional.empty());
    List<String> notes = List.of();
    if (study.searches(cell)) {
      crossing = Optional.of(CrossingSearch.find(curve, axis, study.alphaLine()));
      sensitivity = BoundarySensitivity.of(curve, axis);
      notes = wording.apply(SearchFindings.of(cell.model(), crossing.get(), sensitivity));
    } else if (study.findsBoundary(cell)) {
      Axis grid =
          new Axis(curve.fullProbes().firstKey(), curve.fullProbes().lastKey(), axis.steps());
      crossing = Optional.of(CrossingSearch.interpolate(curve, grid, study.alphaLine()));
      sensitivity = BoundarySensitivity.onGrid(curve, grid);
      notes = wording.apply(SearchFindings.onGrid(crossing.get(), sensitivity));
    }
    Workload described =
        cell.at(
            crossing
                .map(found -> axis.step(found.value()))
                .orElseGet(curve.fullProbes()::firstKey));
    Optional<Crossing> found = crossing.filter(Crossing::found);
    Optional<Double> ratio =
        cell.sizes().size() == 1 ? Optional.of(cell.sizes().get(0).ratio()) : Optional.empty();
    Stream<String> gaps =
        cell.scheduler().policy().mayLeaveGaps(described.gpus(), described.needs())
            ? Stream.of(PolicyWarnings.GAPS)
            : Stream.empty();
    return new SweepCellResult(
        new BoundaryRow(
            study.name(),
            index + 1,
            cell.label(),
            cell.scheduler().policy().toString(),
            axis.steps(),
            described.load(),
            described.concurrency(),
            described.classes().get(0).weight(),
            cell.durations().variation(),
            cell.scheduler().estimateError(),
            cell.scheduler().restartCost(),
            crossing.map(Crossing::outcome).orElse(null),
            found.map(Crossing::value).orElse(null),
            found.map(Crossing::low).orElse(null),
            found.map(Crossing::high).orElse(null),
            sensitivity.atLowLine(),
            sensitivity.atHighLine(),
            found.flatMap(at -> ratio.map(own -> at.value() - own)).orElse(null),
            crossing
                .flatMap(
                    at ->
                        ratio.map(
                            own ->
                                Verdict.of(
                                    own,
                                    at,
                                    curve.at(axis.step(own)).alpha() >= study.alphaLine())))
                .orElse(null),
            Stream.concat(notes.stream(), gaps).collect(Collectors.joining(" "))),
        curve.readings());
  }

  public Stream<ProbeRow> probes() {
    return readings.values().stream()
        .filter(reading -> reading.run().horizons().size() > 1)
        .map(
            reading ->
                new ProbeRow(
                    boundary.study(),
                    boundary.cell(),
                    boundary.setting(),
                    boundary.policy(),
                    reading.ratio(),
                    reading.alpha(),
                    reading.backlogGrowth()));
  }

  public Stream<RunRow> runs() {
    return readings.values().stream()
        .flatMap(
            reading ->
                IntStream.range(0, reading.seeds())
                    .boxed()
                    .flatMap(
                        seed ->
                            reading.results().get(seed).stream()
                                .map(run -> row(reading, seed, run))));
  }

  private RunRow row(ProbeResult reading, int seed, RunResult run) {
    Scheduler scheduler = reading.run().scheduler();
    boolean onNodes = scheduler.policy().runsOnNodes(scheduler.scale().hardware());
    Averages alone = new Averages(List.of(run));
    return new RunRow(
        boundary.study(),
        boundary.cell(),
        boundary.setting(),
        boundary.policy(),
        reading.ratio(),
        run.jobs(),
        seed + 1L,
        run.concurrency(),
        run.utilization(),
        alone.meanResponse(RunResult::allClasses),
        alone.meanResponse(RunResult.ofClass(0)),
        run.classes().get(0).backlog(),
        onNodes ? run.extraNodes() : null,
        onNodes ? run.warmShare() : null);
  }

  public Stream<ClassRow> classes() {
    List<ClassRow> rows = new ArrayList<>();
    for (ProbeResult reading : readings.values()) {
      List<JobClass> classes = reading.run().workload().classes();
      for (int horizon = 0; horizon < reading.run().horizons().size(); horizon++) {
        Averages averages = Averages.of(reading.results(), horizon);
        for (int index = 0; index < classes.size(); index++) {
          Function<RunResult, ClassResult> own = RunResult.ofClass(index);
          rows.add(
              new ClassRow(
                  boundary.study(),
                  boundary.cell(),
                  boundary.setting(),
                  boundary.policy(),
                  reading.ratio(),
                  reading.run().horizons().get(horizon),
                  classes.get(index).need(),
                  index == 0,
                  averages.total(own).arrivals(),
                  averages.total(own).unfinished(),
                  averages.meanResponse(own),
                  averages.flowBalance(own)));
        }
      }
    }
    return rows.stream();
  }
}
