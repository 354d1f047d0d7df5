package dev.headroom.simulation.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.nodes.PlacementRule;
import dev.headroom.simulation.workload.RecordedJobs;
import dev.headroom.simulation.workload.Schedule;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the policy slurm does differently where jobs wait for the fewest nodes. */
class SlurmOnNodesTest {

  @Test
  void aStartThatIsPlannedLateLetsAnotherJobGetAhead() {
    // The third job could start at 40. Slurm plans it for 55, and the fourth ends by then.
    long[] durations = {40, 55, 10, 50};
    RecordedJobs jobs =
        new RecordedJobs(new long[] {0, 0, 1, 2}, new long[] {2, 1, 3, 1}, durations, durations);
    assertThat(starts("conservative", jobs)).containsExactly(0L, 0L, 40L, 50L);
    assertThat(starts("slurm", jobs)).containsExactly(0L, 0L, 52L, 2L);
  }

  private static List<Long> starts(String policy, RecordedJobs jobs) {
    Hardware hardware =
        new Hardware(
            Node.equal(4, 4), new HardwareRules(PlacementRule.COMPACT, 0, true, false, 0, 0));
    Schedule schedule = new Schedule(jobs.size());
    jobs.run(PolicySpec.parse(policy).engine(4, 0, jobs, hardware, schedule));
    return IntStream.range(0, jobs.size()).mapToObj(schedule::firstStart).toList();
  }
}
