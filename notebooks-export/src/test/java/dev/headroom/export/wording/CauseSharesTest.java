package dev.headroom.export.wording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.waits.WaitCauseRow;
import dev.headroom.analysis.waits.WaitCaveatRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.export.StoredRows;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CauseSharesTest {
  private static WaitCauseRow row(
      Reason.Kind cause, String subject, boolean inferred, double seconds) {
    return new WaitCauseRow("t", "gpu", WaitRow.By.BAND, "all", cause, subject, inferred, seconds);
  }

  @Test
  void eachStatedLimitHasItsLineAndOtherSubjectsShareOne() {
    assertThat(
            CauseShares.of(
                    List.of(
                        row(Reason.Kind.LIMIT, "QOS normal: 16 GPUs for each user", false, 40),
                        row(Reason.Kind.LIMIT, "account bio: 12 GPUs", false, 10),
                        row(Reason.Kind.DOWNTIME, "reservation r on 2025-02-15", false, 20),
                        row(Reason.Kind.DOWNTIME, "nodes out of service", false, 9),
                        row(Reason.Kind.DOWNTIME, "outage on day 3", true, 15),
                        row(Reason.Kind.STRANDED, "memory", false, 5),
                        row(Reason.Kind.FULL, null, false, 1)))
                .greatest(9))
        .extracting(CauseShares.Share::phrase)
        .containsExactly(
            "at the limit of 16 GPUs for each user, in QOS normal (40%)",
            "downtime, above all for the reservation r on 2025-02-15 (29%)",
            "the log behaves as if there had been an outage on day 3 (15%)",
            "at the limit of 12 GPUs, in account bio (10%)",
            "free GPUs, on nodes that had run out of memory (5%)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fullS=60 heldS=40      |                   | The remedy for most of the waiting is more GPUs.
          fullS=60 heldS=40      | INFERRED_CAPACITY | ''
          fullS=50 overtakenS=50 |                   | ''
          fullS=40 heldS=60      |                   | Most of the waiting is unexplained, so no remedy can be named. The log may lack a part of the load.
          """)
  void aRemedyIsNamedOnlyWhereTheCausesBearItOut(String causes, String caveat, String sentence) {
    WaitRow all = StoredRows.of(WaitRow.class, "by=BAND group=all jobs=1 waitS=100 " + causes);
    PoolResult pool =
        caveat == null
            ? StoredRows.pool(all)
            : StoredRows.pool(all, StoredRows.of(WaitCaveatRow.class, "caveat=" + caveat));
    assertThat(WaitSentences.beyondCauses(pool)).isEqualTo(sentence);
  }
}
