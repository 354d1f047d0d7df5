package dev.headroom.bridge.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.VerdictRow;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
  private static Optional<VerdictRow> row(Verdict verdict, VerdictRow.Urgency urgency) {
    return Optional.ofNullable(verdict)
        .map(known -> new VerdictRow("t", "gpu", "srpt", known, null, urgency, null));
  }

  @ParameterizedTest
  @CsvSource({
    "CLEAR, NO, NEAR, WHEN_BUSY, true, false",
    "PAST, WHEN_BUSY, PAST, NOW, true, false",
    "PAST, WHEN_BUSY, NEAR, NOW, true, false",
    ", , PAST, NOW, true, false",
    ", , CLEAR, NO, false, false",
    "PAST, NOW, CLEAR, NO, false, true",
    "PAST, NOW, NOT_PLACED, UNKNOWN, false, false"
  })
  void aPoolIsWorseIfItsVerdictOrItsUrgencyIs(
      Verdict before,
      VerdictRow.Urgency urgencyBefore,
      Verdict after,
      VerdictRow.Urgency urgency,
      boolean worse,
      boolean better) {
    Comparison.Pair<VerdictRow> pair =
        new Comparison.Pair<>("gpu", row(before, urgencyBefore), row(after, urgency));
    assertThat(Comparison.isWorse(pair)).isEqualTo(worse);
    assertThat(Comparison.isBetter(pair)).isEqualTo(better);
  }
}
