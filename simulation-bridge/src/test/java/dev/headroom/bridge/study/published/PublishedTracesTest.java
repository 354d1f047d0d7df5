package dev.headroom.bridge.study.published;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.headroom.analysis.demand.TailRow;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.study.grade.GradeRow;
import dev.headroom.ingest.tables.Timing;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PublishedTracesTest {
  @Test
  void aMeasuredFigurePassesOnlyIfItRoundsToThePublishedOne() {
    PoolRow pool =
        new PoolRow(
            "philly",
            "11cb48",
            Timing.OBSERVED,
            19_100,
            10.16724,
            24.8196,
            58,
            217,
            0,
            217,
            PoolRow.CapacitySource.PEAK,
            0,
            128,
            0,
            0,
            0,
            0,
            0,
            0,
            null,
            1,
            null);
    assertThat(
            new PublishedTraces(
                    List.of(pool),
                    List.of(),
                    List.of(new TailRow("philly", null, 64, 0.000348, 0.0028, 0.00073)))
                .grade(Optional.of("philly"), Optional.empty()))
        .extracting(GradeRow::study, GradeRow::figure, GradeRow::ours, GradeRow::grade)
        .contains(
            tuple("philly-trace", "mean_concurrency pool=11cb48", "10.16724", "PASS"),
            tuple("philly-trace", "mean_gpus pool=11cb48", "24.8196", "FAIL"),
            tuple("philly-trace", "jobs pool=6214e9", "none", "FAIL"),
            tuple("philly-trace", "job_share gpus>=64", "0.000348", "PASS"),
            tuple("pai-trace", "jobs", "", "NOT RUN"));
  }
}
