package dev.headroom.cli.command;

import dev.headroom.analysis.waits.WaitsOptions;
import dev.headroom.bridge.place.PlaceOptions;
import dev.headroom.bridge.replay.ReplayOptions;
import dev.headroom.bridge.study.grade.GradeRow;
import dev.headroom.bridge.study.published.PublishedTraces;
import dev.headroom.cli.option.ExportFlags;
import dev.headroom.cli.option.GateFlags;
import dev.headroom.cli.option.MinJobsFlags;
import dev.headroom.cli.option.PlaceFlags;
import dev.headroom.cli.option.PolicyChoice;
import dev.headroom.cli.option.ReplayFlags;
import dev.headroom.cli.option.SchedulerFlags;
import dev.headroom.cli.option.WaitsFlags;
import dev.headroom.data.store.Tables;
import dev.headroom.data.user.UserError;
import dev.headroom.export.run.Overview;
import dev.headroom.export.run.Summary;
import dev.headroom.export.study.StudySummary;
import dev.headroom.export.wording.Results;
import dev.headroom.pipeline.Pipeline;
import dev.headroom.pipeline.Requested;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The commands of the pipeline. Each runs the stages that it needs, and reuses those that are
 * current.
 */
final class StageCommands {
  private StageCommands() {}

  @Command(
      name = "run",
      description = "The main job: ingest, measure, waits, place, replay and export.")
  static class Run extends LogCommand {
    @Mixin SchedulerFlags scheduler = new SchedulerFlags();
    @Mixin WaitsFlags waits = new WaitsFlags();
    @Mixin PlaceFlags place = new PlaceFlags();
    @Mixin GateFlags gate = new GateFlags();
    @Mixin ReplayFlags replay = new ReplayFlags();
    @Mixin ExportFlags export = new ExportFlags();

    @Option(
        names = "--details",
        description = "Prints the waits, the replay and both views of each verdict too.")
    boolean details;

    /** Runs the stages that the report presents. */
    void prepare(Pipeline pipeline, PlaceOptions placing, ReplayOptions replaying)
        throws IOException {
      pipeline.measure(PlaceFlags.sizedPools(placing));
      pipeline.waits(waits.options());
      pipeline.place(placing);
      pipeline.replay(replaying);
    }

    @Override
    int run(Pipeline pipeline) throws IOException {
      PolicyChoice choice = scheduler.files.read(pipeline);
      PlaceOptions placing = place.options(scheduler, choice);
      placing.policies().forEach(Run::requireUnits);
      prepare(pipeline, placing, replay.options(scheduler, choice));
      pipeline.export(new Requested<>(export.options(), given().anyOf(new ExportFlags())));
      Results results = pipeline.stages().results();
      root.session().print(Overview.of(results));
      if (details) {
        root.session()
            .print(
                "\n"
                    + Summary.of(
                        results,
                        Set.of(
                            Summary.Section.WAITS,
                            Summary.Section.REPLAY,
                            Summary.Section.PLACEMENTS))
                    + "\n");
      }
      compareWithPublished(pipeline.stages().folder());
      root.session().print(Overview.nextStep(results, out, given().aboutTheCluster()));
      return gate.fails(results) ? Headroom.CHECK_FAILED : Headroom.DONE;
    }

    @Override
    boolean saysWhereTheFilesAre() {
      return true;
    }

    /**
     * A plain number counts seconds in a replay and mean durations in a placement, and this command
     * makes both.
     */
    private static void requireUnits(PolicySpec policy) {
      policy
          .timeWithoutUnit()
          .ifPresent(
              key -> {
                throw UserError.invalid(
                    "--policy", policy, "give " + key + " a unit, as in 90s or 24h");
              });
    }

    /** Where a trace is one whose figures are published, prints ours beside them. */
    private void compareWithPublished(Tables measured) throws IOException {
      List<GradeRow> grades =
          PublishedTraces.grade(measured).stream()
              .filter(row -> !row.grade().equals(GradeRow.NOT_RUN))
              .toList();
      if (!grades.isEmpty()) {
        root.session()
            .print(
                "Ours beside the published figures, which are for the whole log as it is read"
                    + " by default:\n\n"
                    + StudySummary.published(grades)
                    + "\n");
      }
    }
  }

  @Command(
      name = "ingest",
      description = "Reads logs into tables of jobs, allocations and skipped records.")
  static final class Ingest extends LogCommand {
    @Override
    int run(Pipeline pipeline) throws IOException {
      pipeline.ingest();
      summarise(pipeline);
      return Headroom.DONE;
    }
  }

  @Command(
      name = "measure",
      description = "Measures each pool's concurrency, largest job and demand.")
  static final class Measure extends LogCommand {
    @Override
    int run(Pipeline pipeline) throws IOException {
      pipeline.measure();
      summarise(pipeline, Summary.Section.POOLS);
      return Headroom.DONE;
    }
  }

  @Command(
      name = "waits",
      description = "Says why each pool's jobs waited, and whether any starved.")
  static final class Waits extends LogCommand {
    @Mixin MinJobsFlags minJobs = new MinJobsFlags();
    @Mixin WaitsFlags waits = new WaitsFlags();
    @Mixin GateFlags gate = new GateFlags();

    @Override
    int run(Pipeline pipeline) throws IOException {
      gate.refuseVerdicts();
      WaitsOptions options = waits.options(given().has("--min-jobs") ? minJobs.value() : 0);
      pipeline.measure();
      pipeline.waits(options);
      return gate.fails(summarise(pipeline, Summary.Section.WAITS))
          ? Headroom.CHECK_FAILED
          : Headroom.DONE;
    }
  }

  @Command(name = "place", description = "Finds the size at which each pool would starve a job.")
  static final class Place extends LogCommand {
    @Mixin SchedulerFlags scheduler = new SchedulerFlags();
    @Mixin WaitsFlags waits = new WaitsFlags();
    @Mixin PlaceFlags place = new PlaceFlags();
    @Mixin GateFlags gate = new GateFlags();

    @Override
    int run(Pipeline pipeline) throws IOException {
      PlaceOptions placing = place.options(scheduler, scheduler.files.read(pipeline));
      pipeline.measure(PlaceFlags.sizedPools(placing));
      if (given().anyOf(new WaitsFlags())) {
        pipeline.waits(waits.options());
      }
      pipeline.place(placing);
      return gate.fails(summarise(pipeline, Summary.Section.PLACEMENTS))
          ? Headroom.CHECK_FAILED
          : Headroom.DONE;
    }
  }

  @Command(name = "replay", description = "Replays each pool's real arrivals under other policies.")
  static final class Replay extends LogCommand {
    @Mixin SchedulerFlags scheduler = new SchedulerFlags();
    @Mixin ReplayFlags replay = new ReplayFlags();

    @Override
    int run(Pipeline pipeline) throws IOException {
      ReplayOptions replaying = replay.options(scheduler, scheduler.files.read(pipeline));
      pipeline.measure();
      pipeline.replay(replaying);
      summarise(pipeline, Summary.Section.REPLAY);
      return Headroom.DONE;
    }
  }

  @Command(
      name = "export",
      description =
          "Writes the report and the notebook from the stored tables, after any stage that is"
              + " missing.")
  static final class Export extends Run {
    @Override
    void prepare(Pipeline pipeline, PlaceOptions placing, ReplayOptions replaying)
        throws IOException {
      pipeline.complete(
          PlaceFlags.sizedPools(placing),
          new Requested<>(waits.options(), given().anyOf(new WaitsFlags())),
          new Requested<>(placing, given().anyOf(new SchedulerFlags(), new PlaceFlags())),
          new Requested<>(replaying, given().anyOf(new SchedulerFlags(), new ReplayFlags())));
    }
  }
}
