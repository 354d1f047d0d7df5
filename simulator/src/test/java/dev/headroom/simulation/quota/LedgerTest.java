package dev.headroom.simulation.quota;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LedgerTest {
  private static final long ANY = Ledger.UNLIMITED;
  private static final int OPEN = 1;
  private static final int MODEST = 2;
  private static final int SPARING = 3;

  /** Three quotas of 10 in a cohort. One may borrow 2, and one lends 4. */
  private final Ledger ledger =
      new Ledger(
          List.of(
              new Ledger.Limit(0, Ledger.NONE, ANY, ANY),
              new Ledger.Limit(10, 0, ANY, ANY),
              new Ledger.Limit(10, 0, 2, ANY),
              new Ledger.Limit(10, 0, ANY, 4)));

  @ParameterizedTest
  @CsvSource({
    "0, 0, 0, 24, 12, 30",
    "0, 0, 6, 24, 12, 24",
    "0, 0, 7, 23, 12, 23",
    "24, 0, 0, 0, 0, 6",
    "5, 11, 0, 8, 1, 14",
    "0, 0, 30, 0, 0, 0"
  })
  void roomIsWhatIsKeptAndWhatMayBeBorrowed(
      long open, long modest, long sparing, long openRoom, long modestRoom, long sparingRoom) {
    ledger.charge(OPEN, open);
    ledger.charge(MODEST, modest);
    ledger.charge(SPARING, sparing);
    assertThat(Stream.of(OPEN, MODEST, SPARING).map(ledger::room))
        .containsExactly(openRoom, modestRoom, sparingRoom);
    assertThat(Stream.of(OPEN, MODEST, SPARING).map(ledger::reach)).containsExactly(24L, 12L, 30L);
  }

  @Test
  void roomComesBackAndACopyIsChargedApart() {
    ledger.charge(SPARING, 20);
    Ledger copy = ledger.copy();
    copy.charge(SPARING, -18);
    assertThat(copy.room(OPEN)).isEqualTo(24);
    assertThat(ledger.room(OPEN)).isEqualTo(10);
  }

  @Test
  void aLimitThatStandsAloneCanBePassed() {
    int alone = ledger.add(Ledger.Limit.alone(3));
    ledger.charge(alone, 5);
    assertThat(ledger.room(alone)).isEqualTo(-2);
  }
}
