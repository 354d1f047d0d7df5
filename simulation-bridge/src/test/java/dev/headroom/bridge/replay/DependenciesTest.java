package dev.headroom.bridge.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.bridge.site.JobRequest;
import dev.headroom.bridge.site.ReplayedSite;
import dev.headroom.bridge.site.SiteModel;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Schedule;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The jobs have one GPU each and one user. Times are in seconds. */
class DependenciesTest {
  private final List<ReplayJob> jobs = new ArrayList<>();

  private void job(String array, long submitted, long eligible, long start, long end) {
    jobs.add(
        new ReplayJob(
            "",
            1_000,
            1_000 * eligible,
            true,
            1_000 * (end - start),
            1_000 * end,
            0,
            0,
            -1,
            "ann",
            "",
            "",
            1,
            false,
            new Submission(JobRequest.NONE, array, 1_000 * (eligible - submitted), 0),
            null));
  }

  private List<Long> arrivals(boolean keepsHolds) {
    Replay replay =
        new Replay(
            jobs,
            new Replay.Setup(8_000, Hardware.NONE, AccountCaps.NONE, Estimates.EXACT, 0)
                .at(ReplayedSite.apart(SiteModel.NONE, List.of("p"), keepsHolds, PolicySpec.FCFS)));
    Schedule schedule = replay.run(PolicySpec.FCFS);
    assertThat(replay.jobs().indexes().mapToLong(job -> replay.delay(job, schedule)))
        .containsOnly(0L);
    return replay.jobs().indexes().mapToObj(job -> schedule.arrival(job) / 1_000).toList();
  }

  @Test
  void aChainFollowsTheReplayAndAHoldFollowsTheLog() {
    job("", 0, 0, 500, 600);
    job("", 0, 602, 700, 750);
    job("", 0, 750, 750, 760);
    job("", 0, 900, 900, 910);
    assertThat(arrivals(true)).containsExactly(0L, 100L, 150L, 900L);
    assertThat(arrivals(false)).containsExactly(0L, 602L, 750L, 900L);
  }

  @Test
  void noJobArrivesBeforeItWasSubmitted() {
    job("", 0, 0, 500, 600);
    job("", 300, 600, 600, 610);
    assertThat(arrivals(true)).containsExactly(0L, 300L);
  }

  @Test
  void aThrottledTaskFollowsWhicheverTaskEndsNext() {
    job("7", 0, 0, 0, 100);
    job("7", 0, 0, 200, 210);
    job("7", 0, 100, 100, 300);
    job("7", 0, 210, 210, 220);
    assertThat(arrivals(true)).containsExactly(0L, 0L, 10L, 100L);
  }
}
