package dev.headroom.analysis.waits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.headroom.analysis.census.Quotas;
import dev.headroom.ingest.tables.PoolKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaitWalkTest {
  /**
   * Each job is GPUS:SUBMIT-START-END in a pool of 8. The causes are those of the job with a star.
   */
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          8:0-0-10 *4:2-10-20,             8, 0, 0, 0
          4:0-0-10 *8:1-15-20 4:2-2-15,    9, 5, 0, 0
          4:0-0-10 8:1-10-20 *2:4-20-30,  10, 0, 6, 0
          *2:0-7-9,                        0, 0, 0, 7
          4:0-0-10 8:1-10-10 *2:4-12-30,   0, 0, 6, 2
          """)
  void everyInstantOfAWaitHasOneCause(
      String jobs, long full, long overtaken, long behind, long held) {
    WalkedPool pool =
        new WalkedPool(
            new PoolKey("t", "gpu"),
            8,
            new Quotas(List.of()),
            99,
            0,
            true,
            true,
            Long.MIN_VALUE,
            Long.MAX_VALUE,
            List.of());
    List<Wait> waits = new ArrayList<>();
    WaitWalk walk = new WaitWalk(pool, waits::add);
    for (String job : jobs.split(" ")) {
      long[] parts =
          Arrays.stream(job.replace("*", "").split("[:-]")).mapToLong(Long::parseLong).toArray();
      long[] runs = parts[2] == parts[3] ? new long[0] : new long[] {parts[2], parts[3], parts[0]};
      walk.add(
          new QueuedJob(
              0, parts[1], job, "", parts[0], QueuedJob.Fate.STARTED, parts[2], runs, List.of()));
    }
    walk.finish();
    assertThat(waits)
        .filteredOn(wait -> wait.job().id().startsWith("*"))
        .extracting(Wait::full, Wait::overtaken, Wait::behind, Wait::held)
        .containsExactly(tuple(full, overtaken, behind, held));
  }
}
