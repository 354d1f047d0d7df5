package dev.headroom.simulation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.nodes.PlacementRule;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.RecordedJobs;
import dev.headroom.simulation.workload.Schedule;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Preemption where jobs never spill, on two nodes of 4 GPUs. */
class PreemptorTest {
  @ParameterizedTest
  @ValueSource(strings = {"srpt", "srpt-aged", "server-filling-duration"})
  void aShortJobGetsAWholeNodeAndOnlyTheJobsOnItAreMoved(String policy) {
    // Jobs 0 and 1 share a node, and so do 2 and 3. Once 1 and 3 have ended, 4 GPUs are free in two
    // halves.
    long[] durations = {100, 5, 200, 6, 10};
    RecordedJobs jobs =
        new RecordedJobs(
            new long[] {0, 1, 2, 3, 20}, new long[] {2, 2, 2, 2, 4}, durations, durations);
    Hardware hardware =
        new Hardware(
            Node.equal(4, 8), new HardwareRules(PlacementRule.COMPACT, 0, true, false, 0, 0));
    Schedule schedule = new Schedule(jobs.size());
    jobs.run(PolicySpec.parse(policy).engine(8, 0, jobs, hardware, schedule));
    assertThat(schedule.firstStart(4)).isEqualTo(20);
    assertThat(IntStream.range(0, jobs.size()).map(schedule::preemptions))
        .containsExactly(0, 0, 1, 0, 0);
  }
}
