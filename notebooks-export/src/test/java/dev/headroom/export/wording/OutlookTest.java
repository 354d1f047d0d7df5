package dev.headroom.export.wording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.export.StoredRows;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutlookTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CLEAR | NO | criticalLoadOutcome=NONE | clear | would not be starved, even when the pool is busy
          CLEAR | NO | criticalLoadOutcome=NONE | clear | no load up to 0.95 would starve the job
          PAST | NOW | boundary=0.4 criticalLoad=0.5 | at risk now | starvation begins at load 0.50
          PAST | WHEN_BUSY | boundary=0.4 criticalLoad=0.8 | at risk when busy | begins only at load 0.80
          PAST | NOW | criticalLoadOutcome=BELOW_RANGE | at risk now | begins below load 0.05
          PAST | WHEN_BUSY | boundary=0.4 | at risk when busy | a job over 40% starves
          NEAR | WHEN_BUSY | boundaryLow=0.45 boundaryHigh=0.55 | at risk when busy | somewhere from 45% to 55%
          PAST | NOW | easyKeepsUp=true easyAvoidsHarm=true easySlowdown=2 | at risk now | easy would avoid the harm
          PAST | NOW | easyKeepsUp=true easyAvoidsHarm=false easySlowdown=14 | at risk now | a slowdown of 14.0, over the limit of 10
          PAST | NOW | easyKeepsUp=false | at risk now | easy diverges too
          PAST | NOW | clearCapacityGpus=96 | at risk now | with 96 GPUs the pool would be clear
          PAST | NOW | jobStated=true | at risk now | A new job of 32 GPUs takes 50% of the pool
          NOT_PLACED | UNKNOWN | reason=TOO_FEW_JOBS | not-placed | Too few jobs: 900
          """)
  void aVerdictIsWordedFromItsRow(
      String verdict, String urgency, String busy, String label, String says) {
    Outlook outlook =
        new Outlook(
            StoredRows.pool(
                StoredRows.of(
                    VerdictRow.class, "safeGpus=20 verdict=" + verdict + " urgency=" + urgency),
                StoredRows.of(
                    PlacementRow.class,
                    "view=BUSY load=0.85 jobGpus=32 ratio=0.5 verdict=" + verdict + " " + busy)),
            "srpt");
    assertThat(outlook.label()).isEqualTo(label);
    assertThat(outlook.inFull()).contains(says);
  }
}
