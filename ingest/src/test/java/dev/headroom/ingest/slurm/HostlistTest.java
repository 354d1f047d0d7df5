package dev.headroom.ingest.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostlistTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gpu[08-10,12],big1 | gpu08 gpu09 gpu10 gpu12 big1
          r[1-2]n[9-10]-ib   | r1n9-ib r1n10-ib r2n9-ib r2n10-ib
          a, b[1 - 2],       | a b1 b2
          """)
  void aListIsExpandedInItsOrder(String list, String names) {
    assertThat(Hostlist.expand(list)).containsExactly(names.split(" "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"n[1-", "n[3-1]", "n[]", "n[1,,2]", "n1]", "n[a-b]"})
  void aDamagedListIsRefusedInAFileOfNodesAndCostsAJobOnlyItsNodes(String list) {
    assertThatThrownBy(() -> Hostlist.expand(list)).hasMessageContaining("no list of nodes");
    assertThat(Hostlist.ofJob(list)).isEmpty();
  }

  @Test
  void theLimitHoldsToTheNode() {
    assertThat(Hostlist.ofJob("n[1-200000]")).hasSize(200_000);
    assertThatThrownBy(() -> Hostlist.ofJob("n[1-200000],m")).hasMessageContaining("limit");
  }

  @Test
  void anAllocationIsDividedEvenlyUnlessTheLogSaysHow() {
    assertThat(Hostlist.shares("n[1-3]", 8_000))
        .isEqualTo(Map.of("n1", 3_000L, "n2", 3_000L, "n3", 2_000L));
    assertThat(Hostlist.shares("m1:6,m2:2", 8_000)).isEqualTo(Map.of("m1", 6_000L, "m2", 2_000L));
  }
}
