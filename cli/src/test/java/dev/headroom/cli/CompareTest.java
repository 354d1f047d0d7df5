package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.bridge.compare.Comparison;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.VerdictRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The same pool in two months: with small jobs and short waits, and then with a job of its whole
 * size.
 */
@Tag("walkthrough")
class CompareTest {
  @TempDir static Path temp;
  private static Path calm;
  private static Path tight;

  @BeforeAll
  static void runBoth() throws IOException {
    JobLog log = new JobLog().pool("a", 300, 6, 1, 2).pool("old", 5, 1, 1);
    calm =
        Cli.ok(
                temp.resolve("calm"),
                "place --seeds 2 --capacity a=32",
                Files.move(log.save(temp), temp.resolve("march.csv")))
            .folder();
    log = new JobLog().pool("a", 300, 6, 1, 2);
    for (int job = 0; job < 60; job++) {
      log.job("a", job == 0 ? 32 : 1, 0, 400_000 + 10 * job, 400_005 + 10 * job);
    }
    tight =
        Cli.ok(
                temp.resolve("tight"),
                "place --seeds 2 --max-slowdown 9 --capacity a=32",
                log.save(temp))
            .folder();
  }

  @Test
  void aWorseVerdictFailsTheCheckAndABetterOneDoesNot() {
    assertThat(Cli.run(null, "compare", calm, tight, "--fail-on", "worse").expect(3).prose())
        .contains(
            "Worse with srpt: a.",
            "clear -> past",
            "300 -> 360",
            "2 -> 32",
            "The p90 wait rose: a.",
            "More jobs starved: a.",
            "Pools that are gone: old.",
            "answer: place.max_slowdown.");
    assertThat(Cli.ok(null, "compare --fail-on worse", tight, calm).prose())
        .contains("Better with srpt: a.", "The p90 wait fell: a.", "New pools: old.");
    assertThat(Cli.ok(null, "compare", calm, tight).prose()).contains("Worse with srpt");
  }

  @Test
  void aCheckWithNothingToCompareIsRefused() {
    Path measured = Cli.ok(temp.resolve("measured"), "measure", temp.resolve("march.csv")).folder();
    assertThat(Cli.run(null, "compare", calm, measured, "--fail-on", "worse").expect(2).err())
        .contains("nothing to check");
    assertThat(Cli.run(null, "compare", calm, temp.resolve("typo")).expect(2).err())
        .contains("typo: no measured pools");
    assertThat(temp.resolve("typo")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "PAST,WHEN_BUSY,PAST,NOW,true",
    "PAST,NOW,PAST,WHEN_BUSY,false",
    "NEAR,NOW,PAST,WHEN_BUSY,true",
    "NOT_PLACED,UNKNOWN,NEAR,WHEN_BUSY,true",
    "NOT_PLACED,UNKNOWN,CLEAR,NO,false",
    "CLEAR,NO,NOT_PLACED,UNKNOWN,false"
  })
  void worseMeansAWorseVerdictOrAWorseUrgency(
      Verdict was,
      VerdictRow.Urgency wasUrgent,
      Verdict is,
      VerdictRow.Urgency isUrgent,
      boolean worse) {
    assertThat(
            Comparison.isWorse(new Comparison.Pair<>("a", row(was, wasUrgent), row(is, isUrgent))))
        .isEqualTo(worse);
  }

  private static Optional<VerdictRow> row(Verdict verdict, VerdictRow.Urgency urgency) {
    return Optional.of(new VerdictRow("log", "a", "srpt", verdict, null, urgency, null));
  }
}
