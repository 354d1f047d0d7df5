package dev.headroom.export.wording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.analysis.waits.WaitCauseRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.export.StoredRows;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttentionTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CLEAR | NO        | 60   | 0 | FULL        | FINE              | ''
          CLEAR | NO        | 60   | 2 | OVERTAKEN   | STARVING          | 2 of 10 large jobs waited over 72 h, mostly because later jobs took the free GPUs. Try reserving
          PAST  | NOW       | 60   | 2 | UNEXPLAINED | STARVING          | Check that the log has all
          PAST  | NOW       | 7200 | 0 | FULL        | AT_RISK_NOW       | its job of 32 GPUs would starve, because that many are rarely free together. Admit at most 20.
          NEAR  | WHEN_BUSY | 7200 | 0 | FULL        | LONG_WAITS        | Jobs waited 2.0 h on average, mostly because the pool was full. Try more GPUs.
          NEAR  | WHEN_BUSY | 10   | 0 | FULL        | AT_RISK_WHEN_BUSY | could starve
          """)
  void aPoolHasItsWorstStatusWithTheCauseAndWhatToDo(
      String verdict,
      String urgency,
      long meanWait,
      long starved,
      String cause,
      PoolStatus status,
      String line) {
    String waits =
        " by=BAND jobs=10 waitS="
            + 10 * meanWait
            + " starvedJobs="
            + starved
            + " maxWaitS="
            + (starved > 0 ? 400_000 : meanWait);
    PoolResult pool =
        StoredRows.pool(
            StoredRows.of(
                VerdictRow.class, "safeGpus=20 verdict=" + verdict + " urgency=" + urgency),
            StoredRows.of(PlacementRow.class, "view=BUSY jobGpus=32 verdict=" + verdict),
            StoredRows.of(WaitRow.class, "group=all" + waits),
            StoredRows.of(WaitRow.class, "group=large" + waits),
            StoredRows.of(WaitCauseRow.class, "by=BAND group=all waitS=1 cause=" + cause),
            StoredRows.of(WaitCauseRow.class, "by=BAND group=large waitS=1 cause=" + cause));

    assertThat(pool.status()).isEqualTo(status);
    assertThat(new Attention(pool).line()).contains(line);
    assertThat(new Attention(pool).line().isEmpty()).isEqualTo(!status.needsAttention());
  }
}
