package dev.headroom.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

class MatchTest {
  private final List<String> turns = new ArrayList<>();

  private Contender scripted(String name, long jobs, double answer, Double... seconds) {
    Iterator<Double> next = List.of(seconds).iterator();
    return new Contender(
        name,
        jobs,
        () -> {
          turns.add(name);
          return new Contender.Run(next.next(), List.of(answer));
        });
  }

  @Test
  void roundsRotateAndRatiosArePairedByJob() throws Exception {
    Match.Standing second =
        new Match(
                "m",
                "",
                0.01,
                0,
                List.of(
                    scripted("a", 100, 1, 1.0, 2.0, 1.0), scripted("b", 10, 1.005, 3.0, 2.0, 4.0)))
            .play(3)
            .standings()
            .get(1);
    assertThat(turns).containsExactly("a", "b", "b", "a", "a", "b");
    assertThat(second.ratios()).containsExactly(30.0, 10.0, 40.0);
    assertThat(List.of(second.bestSeconds(), second.bestRatio(), second.spread()))
        .containsExactly(2.0, 20.0, 1.0);
  }

  @Test
  void contendersThatDisagreeAreNotCompared() {
    Match match =
        new Match("m", "", 0.01, 0, List.of(scripted("a", 1, 1, 1.0), scripted("b", 1, 1.02, 1.0)));
    assertThatThrownBy(() -> match.play(1)).hasMessage("m: b found [1.02], and a [1.0]");
  }

  @Test
  void anOutsideCommandGivesItsAnswerOrItsFailure() throws Exception {
    Contender.Answer number = printed -> List.of(Double.valueOf(printed.strip()));
    assertThat(
            Contender.command("c", 1, Contender.Clock.CPU, "echo 1.5", number)
                .run()
                .call()
                .answer())
        .containsExactly(1.5);
    assertThatThrownBy(
            () ->
                Contender.command(
                        "c",
                        1,
                        Contender.Clock.WALL,
                        "echo " + Contender.quoted("it's broken") + " >&2; exit 1",
                        number)
                    .run()
                    .call())
        .hasMessageContaining("it's broken");
  }
}
