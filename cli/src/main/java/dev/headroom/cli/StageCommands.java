package dev.headroom.cli;

import dev.headroom.export.summary.Summary;
import dev.headroom.simulation.place.PlaceOptions;
import dev.headroom.simulation.replay.ReplayOptions;
import java.io.IOException;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/**
 * The commands of the pipeline. Each runs the stages that it needs, and reuses those that are
 * current.
 */
final class StageCommands {
  private StageCommands() {}

  @Command(name = "run", description = "The main job: ingest, measure, place, replay and export.")
  static class Run extends LogCommand {
    @Mixin SchedulerFlags scheduler = new SchedulerFlags();
    @Mixin PlaceFlags place = new PlaceFlags();
    @Mixin ReplayFlags replay = new ReplayFlags();

    @Override
    int run(Pipeline pipeline) throws IOException {
      PlaceOptions placing = place.options(scheduler);
      ReplayOptions replaying = replay.options(scheduler);
      pipeline.measure(placing.jobSizes().keySet());
      pipeline.place(placing);
      pipeline.replay(replaying);
      return pipeline.summarise(place.failOn, Summary.Section.REPLAY, Summary.Section.PLACEMENTS);
    }
  }

  @Command(
      name = "ingest",
      description = "Reads logs into tables of jobs, allocations and skipped records.")
  static final class Ingest extends LogCommand {
    @Override
    int run(Pipeline pipeline) throws IOException {
      pipeline.ingest(Set.of());
      return pipeline.summarise(null);
    }
  }

  @Command(
      name = "measure",
      description = "Measures each pool's concurrency, largest job and demand.")
  static final class Measure extends LogCommand {
    @Override
    int run(Pipeline pipeline) throws IOException {
      pipeline.measure(Set.of());
      return pipeline.summarise(null, Summary.Section.POOLS);
    }
  }

  @Command(name = "place", description = "Places each pool against its simulated boundary.")
  static final class Place extends LogCommand {
    @Mixin SchedulerFlags scheduler = new SchedulerFlags();
    @Mixin PlaceFlags place = new PlaceFlags();

    @Override
    int run(Pipeline pipeline) throws IOException {
      PlaceOptions placing = place.options(scheduler);
      pipeline.measure(placing.jobSizes().keySet());
      pipeline.place(placing);
      return pipeline.summarise(place.failOn, Summary.Section.PLACEMENTS);
    }
  }

  @Command(name = "replay", description = "Replays each pool's real arrivals under other policies.")
  static final class Replay extends LogCommand {
    @Mixin SchedulerFlags scheduler = new SchedulerFlags();
    @Mixin ReplayFlags replay = new ReplayFlags();

    @Override
    int run(Pipeline pipeline) throws IOException {
      ReplayOptions replaying = replay.options(scheduler);
      pipeline.measure(Set.of());
      pipeline.replay(replaying);
      return pipeline.summarise(null, Summary.Section.REPLAY);
    }
  }

  @Command(
      name = "export",
      description = "Writes the report and the notebook from the stored tables.")
  static final class Export extends Run {}
}
