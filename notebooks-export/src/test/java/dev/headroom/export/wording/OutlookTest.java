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
          CLEAR | NO | criticalLoadOutcome=NONE | slow when busy | would not starve, but in a busy pool it could take over 10 times
          CLEAR | NO | criticalLoadOutcome=NONE | slow when busy | would not starve even at 95%
          PAST | NOW | boundary=0.4 criticalLoad=0.5 | at risk now | starves from 50% up
          PAST | WHEN_BUSY | boundary=0.4 criticalLoad=0.8 | at risk when busy | starves only from 80% up
          PAST | NOW | criticalLoadOutcome=BELOW_RANGE | at risk now | starves even under 5%
          PAST | WHEN_BUSY | boundary=0.4 | at risk when busy | a job over 40% starves
          NEAR | WHEN_BUSY | boundaryLow=0.45 boundaryHigh=0.55 | at risk when busy | somewhere from 45% to 55%
          PAST | NOW | easyKeepsUp=true easyAvoidsHarm=true easySlowdown=2 | at risk now | (easy) would avoid the harm
          PAST | NOW | easyKeepsUp=true easyAvoidsHarm=false easySlowdown=14 | at risk now | take 14.0 times its own length
          PAST | NOW | easyKeepsUp=false | at risk now | its wait keeps growing too
          PAST | NOW | clearCapacityGpus=96 | at risk now | With 96 GPUs, the job would not starve
          PAST | NOW | jobStated=true | at risk now | A new job of 32 GPUs takes 50% of the pool
          NOT_PLACED | UNKNOWN | reason=TOO_FEW_JOBS | not assessed | Too few jobs: only 900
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
    assertThat(String.join(" ", outlook.inFull())).contains(says);
  }
}
