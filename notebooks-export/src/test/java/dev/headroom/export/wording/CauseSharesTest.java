package dev.headroom.export.wording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.waits.WaitCauseRow;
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
            "at the limit of 16 GPUs for each user (QOS normal, 40%)",
            "maintenance, above all the reservation r on 2025-02-15 (29%)",
            "the log behaves as if there had been an outage on day 3 (15%)",
            "at the limit of 12 GPUs (account bio, 10%)",
            "free GPUs, on nodes that had run out of memory (5%)");
  }

  @ParameterizedTest
  @CsvSource({"fullS=60 heldS=40, false", "fullS=40 heldS=60, true"})
  void waitingThatIsMostlyUnexplainedIsSaidToHaveNoRemedy(String causes, boolean isSaid) {
    WaitRow all = StoredRows.of(WaitRow.class, "by=BAND group=all jobs=1 waitS=100 " + causes);
    assertThat(WaitSentences.beyondCauses(StoredRows.pool(all)).contains("no remedy can be named"))
        .isEqualTo(isSaid);
  }
}
