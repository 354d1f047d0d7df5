package dev.headroom.simulation.quota;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LedgerTest {
  private static final int ACCOUNT = 0;
  private static final int ANN = 1;
  private static final int BO = 2;

  private final Ledger ledger =
      new Ledger(
          List.of(
              new Ledger.Limit("account", 10, Ledger.NONE),
              new Ledger.Limit("ann", 6, ACCOUNT),
              new Ledger.Limit("bo", 8, ACCOUNT)));

  @ParameterizedTest
  @CsvSource({"0, 0, 6,", "0, 0, 7, ann", "2, 4, 4,", "0, 5, 6, account", "5, 5, 2, ann"})
  void theNearestLimitThatAJobWouldPassBlocksIt(
      long annHolds, long boHolds, long annAsks, String blocking) {
    ledger.charge(ANN, annHolds);
    ledger.charge(BO, boHolds);
    assertThat(Optional.ofNullable(ledger.blocking(ANN, annAsks)).map(Ledger.Limit::name))
        .isEqualTo(Optional.ofNullable(blocking));
  }

  @Test
  void roomComesBackAndACopyIsChargedApart() {
    ledger.charge(BO, 8);
    Ledger copy = ledger.copy();
    copy.charge(BO, -8);
    assertThat(copy.blocking(ANN, 6)).isNull();
    assertThat(ledger.blocking(ANN, 6)).isNotNull();
    assertThat(ledger.blocking(Ledger.NONE, 1_000)).isNull();
  }
}
