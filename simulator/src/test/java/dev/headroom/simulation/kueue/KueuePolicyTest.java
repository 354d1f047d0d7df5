package dev.headroom.simulation.kueue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Listener;
import dev.headroom.simulation.workload.RecordedJobs;
import dev.headroom.simulation.workload.Schedule;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each row has a site and its jobs as {@link TestSite} reads them, and then what each job has soon
 * after the last arrival: a flavor, or a dash while it waits.
 */
class KueuePolicyTest {

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a blocked job is passed over | a x=8 | a:6 a:4 a:2 | x - x
          StrictFIFO blocks | a x=8 strict | a:6 a:4 a:2 | x - -
          but only its own queue | a<C x=8 strict; b<C x=2 | a:8 a:4 b:2 | x - x
          priority goes before age | a x=8 | a:8:d9 a:8 a:8:p5 a:1:t10 | done - x -
          flavors go in their order | a y=4 x=4 | a:4 a:4 a:4 | y x -
          a job is not split over flavors | a y=4 x=4 | a:3 a:3 a:2 | y x -
          a job keeps to its flavor | a y=4 x=4 | a:4:fx a:4:fx | x -
          a cohort lends | a<C x=4; b<C x=4 | a:8 b:1 | x -
          no cohort, no lending | a x=4; b x=4 | a:4 a:4 | x -
          only listed flavors are borrowed | a<C x=4; b<C y=4 | a:4 a:4 | x -
          a borrowing limit | a<C x=4+2; b<C x=4 | a:5 a:2 a:1 | x - x
          a lending limit | a<C x=4; b<C x=4-1 | a:5 a:1 b:3 | x - x
          a cohort has quota of its own | C x=4; a<C x=0 | a:4 a:1 | x -
          nested cohorts lend | C<R; D<R; a<C x=4; b<D x=4 | a:8 | x
          a cohort has a borrowing limit | C<R x=0+1; D<R; a<C x=4; b<D x=4 | a:5 a:1 | x -
          a cohort has a lending limit | C<R; D<R x=0-1; a<C x=4; b<D x=4 | a:5 a:1 | x -
          a queue within its quota goes before a borrower | a<C x=4; b<C x=4 | a:4 a:4:t5:p9 b:4:t5 | x - x
          of two borrowers the higher priority goes first | a<C x=0; b<C x=0; c<C x=4 | a:4:t0 b:4:t0:p1 | - x
          borrowing ends the search by default | a<C x=2 y=4; b<C x=4 | a:4 | x
          TryNextFlavor avoids borrowing | a<C x=2 y=4 next-to-borrow; b<C x=4 | a:4 | y
          a free flavor goes before preempting | a x=4 y=4 within | a:4 a:4:p1 | x y
          MayStopSearch preempts first | a x=4 y=4 within stop-to-preempt | a:4:fx a:4:p1 | - x
          borrowing goes before preempting | a<C x=4 y=0 within next-to-borrow; b<C y=4 | a:4:fx a:4:p1 | x y
          unless preemption is preferred | a<C x=4 y=0 within next-to-borrow prefer-preemption; b<C y=4 | a:4:fx a:4:p1 | - x
          a strict head keeps its quota from borrowers | a<C x=4 strict; b<C x=4 | b:6 a:4 b:2 | x - -
          unless it can always reclaim | a<C x=4 strict reclaim; b<C x=4 | a:3 b:3 a:4 b:2 | x x - x
          """)
  void admission(String rule, String site, String jobs, String expected) {
    assertThat(states(new TestSite(site, jobs))).isEqualTo(expected);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          by default no one is preempted | a<C x=4; b<C x=4 | b:8 a:4:p9 | x -
          a lower priority in the queue is | a x=4 within | a:4 a:4:p1 | - x
          an equal one is not | a x=4 within | a:4 a:4 | x -
          a newer equal one can be | a x=4 within-newer | a:2:d5 a:4 a:2 a:4:t9 | done x - -
          the lowest priority goes first | a x=4 within | a:2:p1 a:2:p2 a:2:p9 | - x x
          then the last admitted | a x=4 within | a:2 a:2 a:2:p9 | x - x
          a needless victim is spared | a x=5 within | a:4:p1 a:1 a:4:p9 | - x x
          none goes if all do not suffice | a x=4 within | a:1 a:3:p9 a:2:p5 | x x -
          lent quota is reclaimed | a<C x=4 reclaim; b<C x=4 | b:4:p9 b:4:p9 a:4 | x - x
          LowerPriority reclaims only from lower | a<C x=4 reclaim-lower; b<C x=4 | b:4 b:4 a:4 | x x -
          no one reclaims to borrow | a<C x=2 reclaim; b<C x=2; c<C x=4 | b:4 b:4 a:4:p9 | x x -
          unless borrowWithinCohort allows it | a<C x=2 reclaim borrow-up-to-3; b<C x=2; c<C x=4 | b:4 b:4 a:4:p9 | x - x
          up to its threshold | a<C x=2 reclaim borrow-up-to-3; b<C x=2; c<C x=4 | b:4:p4 b:4:p4 a:4:p9 | x x -
          a queue within its quota loses nothing | a<C x=4 reclaim; b<C x=4; c<C x=4 | b:4:p5 b:4:p5 c:4 a:4 | x - x x
          borrowers go before the queue itself | a<C x=4 reclaim within; b<C x=4 | a:2 b:4:p5 b:2:p5 a:2:p9 | x x - x
          a cohort reclaims for a queue that borrows in it | C<R; D<R; a<C x=0 reclaim; b<C x=4; c<D x=4 | c:4 c:4 a:4 | x - x
          a victim keeps its place | a x=4 within | a:4 a:4 a:4:p1:d3 a:1:t9 | x - done -
          """)
  void preemption(String rule, String site, String jobs, String expected) {
    assertThat(states(new TestSite(site, jobs))).isEqualTo(expected);
  }

  @Test
  void aVictimStartsAgainFromNothing() {
    TestSite site = new TestSite("a x=4 within", "a:4:d100 a:4:p1:t60:d10");
    RecordedJobs jobs = new RecordedJobs(site);
    Schedule schedule = new Schedule(2);
    jobs.run(site.engine(jobs, schedule));
    assertThat(List.of(schedule.end(0), schedule.end(1))).containsExactly(170L, 70L);
  }

  private static String states(TestSite site) {
    String[] states = new String[site.size()];
    Arrays.fill(states, "-");
    RecordedJobs jobs = new RecordedJobs(site);
    Engine engine =
        site.engine(
            jobs,
            new Listener() {
              @Override
              public void started(Engine own, int job) {
                states[own.jobs().tag(job)] =
                    site.names.get(((KueuePolicy) own.policy()).quotaOf(job)).split("/")[1];
              }

              @Override
              public void preempted(Engine own, int job) {
                states[own.jobs().tag(job)] = "-";
              }

              @Override
              public void finished(Engine own, int job) {
                states[own.jobs().tag(job)] = "done";
              }
            });
    for (int job = 0; job < site.size(); job++) {
      engine.advanceTo(site.submitTime(job));
      jobs.submit(job, engine);
    }
    engine.runThrough(engine.now() + 5);
    return String.join(" ", states);
  }
}
