package dev.headroom.bridge.study.grade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import dev.headroom.bridge.study.run.SweepCellResult;
import dev.headroom.bridge.study.spec.SpecFile;
import dev.headroom.bridge.study.spec.Study;
import dev.headroom.bridge.study.spec.SweepCell;
import dev.headroom.data.user.UserError;
import dev.headroom.simulation.boundary.Runner;
import dev.headroom.simulation.own.PolicyCatalog;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StudyTest {
  private static final String SMALL =
      """
      workload: {gpus: 8, needs: [1, 2], weights: [3, 1], frequency: 0.02}
      vary:
        load: [0.3, 0.8]
        large_need: [4, 8]
      policies: [easy, srpt-np]
      horizons: [2000, 8000]
      seeds: 4
      """;

  private static CheckedSpec read(String yaml) {
    return CheckedSpec.of(
        new SpecFile("s", "s.yaml", null, yaml.getBytes(UTF_8)), PolicyCatalog.BUILT_IN);
  }

  private static List<String> mistakes(String yaml) {
    return ((UserError) catchThrowable(() -> read(yaml))).items();
  }

  private static List<String> grades(String expectation) {
    CheckedSpec spec = read(SMALL + "expect:\n  - " + expectation);
    Study study = spec.study();
    List<SweepCellResult> results =
        IntStream.range(0, study.cells().size())
            .mapToObj(cell -> SweepCellResult.of(study, cell, Runner.HERE, findings -> List.of()))
            .toList();
    return spec.grade(results).stream().map(row -> row.figure() + " " + row.grade()).toList();
  }

  @Test
  void everyMistakeIsReportedAtOnceByItsKey() {
    assertThat(
            mistakes(
                """
                workload: {gpus: many, neds: [1], load: 7}
                vary: {frequency: [0.1, 2]}
                policies: [srpt, sjf]
                seeds: 1
                colour: red
                expect:
                  - {figure: beta, near: 1}
                  - {figure: alpha}
                """))
        .extracting(mistake -> mistake.split(":")[0])
        .containsExactlyInAnyOrder(
            "colour",
            "workload.gpus",
            "workload.neds",
            "workload.load",
            "vary.frequency[2]",
            "policies[2]",
            "seeds",
            "expect[1].figure",
            "expect[1].within",
            "expect[2]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {} | workload: give needs
          [1, 2] | the file: must hold lines
          {workload: {needs: [1], concurrency: 5}} | workload.needs: cannot stand beside
          {workload: {needs: [1, 2], weights: [1]}} | workload.weights: has 1 weight for 2 needs
          {workload: {gpus: 4, needs: [8]}} | workload.needs: a need of 8
          {workload: {gpus: 4, needs: [1], large_need: 5}} | workload.large_need: is larger than the pool
          {workload: {concurrency: 500, frequency: 0.5}} | workload: no ratio is feasible
          {workload: {concurrency: 5, load: 0.5}, vary: {load: [0.6]}} | vary.load: is also set
          {workload: {concurrency: 5}, horizons: [30000]} | horizons: a search
          {workload: {concurrency: 5}, horizons: [100, 200]} | horizons: the shortest must hold
          {workload: {concurrency: 5, variation: 3}} | workload.variation: needs
          {workload: {concurrency: 5}, expect: [{figure: alpha, at_most: 1}]} | expect[1]: picks nothing
          {workload: {concurrency: 5}, expect: [{figure: boundary, where: {policy: easy}, at_most: 1}]} | expect[1].where.policy: the sweep does not
          {workload: {concurrency: 5}, expect: [{figure: boundary, falls_along: load}]} | expect[1].falls_along: needs at least two
          {workload: {concurrency: 5}, expect: [{figure: boundary, near: [1, 2], within: 1}]} | expect[1].near: lists 2 values for 1 point
          """)
  void whatDoesNotGoTogetherIsRefusedBeforeAnythingRuns(String yaml, String mistake) {
    assertThat(mistakes(yaml)).anyMatch(found -> found.startsWith(mistake));
  }

  @Test
  void wrongYamlIsRefusedWithItsLine() {
    assertThatThrownBy(() -> read("seeds: 2\nseeds: 3\n"))
        .hasMessageStartingWith("s.yaml, line 2")
        .hasMessageContaining("duplicate key");
  }

  @Test
  void aRangeIsGradedAtEachPointThatItPicks() {
    assertThat(
            grades(
                "{figure: utilization, where: {policy: easy, large_need: 4}, between: [0.25,"
                    + " 0.35]}"))
        .containsExactly(
            "utilization load=0.3 policy=easy large_need=4 horizon=8000 PASS",
            "utilization load=0.8 policy=easy large_need=4 horizon=8000 FAIL");
  }

  @Test
  void anOrderingIsGradedAlongItsAxis() {
    assertThat(
            grades(
                "{figure: mean_response, where: {load: 0.8, large_need: 8}, rises_along: policy}"))
        .singleElement()
        .asString()
        .endsWith("along policy PASS");
    assertThat(
            grades(
                "{figure: mean_response, where: {load: 0.8, large_need: 8}, falls_along: policy}"))
        .singleElement()
        .asString()
        .endsWith("FAIL");
  }

  @Test
  void aBoundaryThatDoesNotExistFailsARangeAndHasAnOutcome() {
    assertThat(grades("{figure: boundary, where: {load: 0.3, policy: easy}, at_least: 0}"))
        .singleElement()
        .asString()
        .endsWith("FAIL");
    assertThat(grades("{figure: outcome, where: {load: 0.3, policy: easy}, is: none}"))
        .singleElement()
        .asString()
        .endsWith("PASS");
  }

  @Test
  void theFloorIsThatOfAPlacement() {
    SweepCell crowded =
        read("workload: {concurrency: 500, frequency: floor}").study().cells().get(0);
    assertThat(crowded.at(128).frequency(0)).isCloseTo(0.1 * 0.85 / 500 / 0.5, within(1e-12));
  }

  @Test
  void everyBundledSpecIsSound() {
    assertThat(Stream.concat(SpecFile.PUBLISHED.stream(), SpecFile.OPEN.stream()))
        .allMatch(
            name ->
                CheckedSpec.of(SpecFile.bundled(name), PolicyCatalog.BUILT_IN)
                        .study()
                        .cells()
                        .size()
                    > 0);
  }

  @Test
  void theFillingStudyFailsWithItsPoliciesSwapped() {
    String yaml = new String(SpecFile.bundled("band-filling").bytes(), UTF_8);
    CheckedSpec swapped =
        read(
            yaml.replace(
                "[server-filling-duration, server-filling]",
                "[server-filling, server-filling-duration]"));
    assertThat(
            swapped.grade(
                IntStream.range(0, 2)
                    .mapToObj(
                        cell ->
                            SweepCellResult.of(
                                swapped.study(), cell, Runner.HERE, findings -> List.of()))
                    .toList()))
        .anyMatch(GradeRow::fails);
  }
}
