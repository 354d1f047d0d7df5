package dev.headroom.export.wording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.export.StoredRows;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FidelitySentencesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1.5 | jobs=40 factor=1.2 |
          1.5 | jobs=4 factor=1 | Too few large jobs ran (4)
          1.5 | jobs=12 factor=0.1 recordedP90S=7200 replayedP90S=180 | waited up to 2.0 h, and it gives 3.0 min with srpt
          2.5 | jobs=40 factor=1.2 | None comes within 2.5 times
          """)
  void aReplayIsDoubtedForItsGapOrForItsLargeJobs(double gap, String large, String says) {
    Optional<String> warning =
        FidelitySentences.warning(
            List.of(
                StoredRows.of(FidelityRow.class, "band=all jobs=500 factor=1 gap=" + gap),
                StoredRows.of(FidelityRow.class, "band=large " + large)),
            List.of("srpt"));
    assertThat(warning.isPresent()).isEqualTo(says != null);
    warning.ifPresent(text -> assertThat(text).contains(says));
  }
}
