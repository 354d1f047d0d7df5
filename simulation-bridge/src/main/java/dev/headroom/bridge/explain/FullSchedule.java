package dev.headroom.bridge.explain;

import dev.headroom.bridge.replay.DelayCounts;
import dev.headroom.bridge.replay.Replay;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A schedule with every run of every job kept, which is what an explanation looks into. Times are
 * in milliseconds.
 *
 * @param nodes none if the GPUs were interchangeable
 */
record FullSchedule(Replay replay, List<Node> nodes, Schedule schedule, List<Schedule.Run> runs) {
  static FullSchedule of(Replay replay, PolicySpec policy) {
    List<Schedule.Run> runs = new ArrayList<>();
    return new FullSchedule(replay, replay.nodes(policy), replay.run(policy, runs::add), runs);
  }

  ReplayJob job(int number) {
    return replay.jobs().get(number);
  }

  long firstStart(int number) {
    return schedule.firstStart(number);
  }

  long end(int number) {
    return schedule.end(number);
  }

  long delay(int number) {
    return replay.delay(number, schedule);
  }

  /** The jobs of at least so many thousandths of a GPU. */
  IntStream numbers(long fromMilliGpus) {
    return replay
        .jobs()
        .indexes()
        .filter(number -> replay.jobs().milliGpus(number) >= fromMilliGpus);
  }

  double meanDelaySeconds() {
    return DelayCounts.of(numbers(0).mapToLong(this::delay)).meanSeconds();
  }

  long makespan() {
    return numbers(0).mapToLong(this::end).max().orElseThrow() - replay.jobs().submit(0);
  }
}
