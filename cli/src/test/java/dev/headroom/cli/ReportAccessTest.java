package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.analysis.walk.TimelineRow;
import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.ReplaySentences;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The values behind the report's charts, by keyboard, by touch, without scripts and by mouse. */
@Tag("browser")
class ReportAccessTest {
  private static final String TAB = "\uE004";
  private static final String ENTER = "\uE007";
  private static final String DELAYS = "figure.delays .values";

  @TempDir static Path temp;
  private static Cli run;
  private static Path report;

  @BeforeAll
  static void export() throws IOException {
    // The last job runs alone, so that its step is wide.
    Path log = new JobLog().pool("a", 120, 6, 1, 2).job("a", 3, 90_000, 90_000, 150_000).save(temp);
    run = Cli.ok(temp.resolve("out"), "run --seeds 2", log);
    report = run.folder().resolve("report.html");
  }

  @Test
  void everyPolicysDelayIsReadByKeyboard() throws Exception {
    try (Browser browser = new Browser()) {
      browser.open(report, 1_200);
      assertThat(browser.shownText(DELAYS)).isEqualTo("The values");
      for (int presses = 0;
          presses < 80
              && !browser
                  .eval("document.activeElement.matches('" + DELAYS + " summary')")
                  .asBoolean();
          presses++) {
        browser.press(TAB);
      }
      browser.press(ENTER);
      assertShowsEveryDelay(browser);
    }
  }

  @Test
  void everyPolicysDelayIsReadByTouch() throws Exception {
    try (Browser browser = new Browser()) {
      browser.open(report, 320);
      browser.tap(DELAYS + " summary");
      assertShowsEveryDelay(browser);
    }
  }

  @Test
  void everyChartHasItsValuesWithoutScripts() throws Exception {
    try (Browser browser = new Browser()) {
      browser.open(report, 375);
      assertThat(browser.texts("figure:not(:has(.values td))")).isEmpty();
      browser.allowScripts(false);
      browser.open(report, 375);
      browser.click(DELAYS + " summary");
      assertShowsEveryDelay(browser);
      assertThat(browser.shownText("figure.delays .chart")).isEmpty();
      assertThat(browser.shownText(".schedulers"))
          .contains("recorded", "fcfs", "easy", "srpt-np", "Off by");
    }
  }

  @Test
  void aTooltipShowsItsOwnStepAtBothEnds() throws Exception {
    List<TimelineRow> steps = run.rows(TimelineRow.TABLE);
    int index =
        IntStream.range(1, steps.size() - 1)
            .filter(
                at ->
                    steps.get(at).peakGpus() != steps.get(at - 1).peakGpus()
                        && steps.get(at).peakGpus() != steps.get(at + 1).peakGpus())
            .findFirst()
            .orElseThrow();
    TimelineRow step = steps.get(index);
    try (Browser browser = new Browser()) {
      browser.open(report, 1_200);
      for (double share : new double[] {0.25, 0.75}) {
        double hours = (step.fromMs() + share * (step.toMs() - step.fromMs())) / 3_600_000;
        JsonNode place =
            browser.eval(
                "{ const node = document.querySelector('figure.usage .chart');"
                    + " node.scrollIntoView(); const [x, y] ="
                    + " echarts.getInstanceByDom(node).convertToPixel({gridIndex: 0}, ["
                    + hours
                    + ", 1]); const box = node.getBoundingClientRect(); return [Math.round(box.left"
                    + " + x), Math.round(box.top + y)]; }");
        browser.hover(place.get(0).asInt(), place.get(1).asInt());
        assertThat(browser.texts("figure.usage strong + div"))
            .containsExactly("Peak: " + Words.amount(step.peakGpus()) + " GPUs");
      }
    }
  }

  @Test
  void aTooltipListsEveryPolicyAndAMenuKeepsTheLegend() throws Exception {
    String chart = "echarts.getInstanceByDom(document.querySelector('figure.delays .chart'))";
    try (Browser browser = new Browser()) {
      browser.open(report, 1_200);
      browser.eval(chart + ".dispatchAction({type: 'showTip', seriesIndex: 0, dataIndex: 0})");
      assertThat(browser.texts("figure.delays strong ~ div"))
          .extracting(line -> line.split(":")[0])
          .containsExactly("fcfs", "easy", "srpt", "srpt-np", "recorded");
      browser.eval(chart + ".dispatchAction({type: 'legendUnSelect', name: 'easy'})");
      browser.click("figure.delays option:last-child");
      assertThat(browser.eval(chart + ".getOption().legend[0].selected.easy").toString())
          .isEqualTo("false");
      assertThat(browser.console()).isEmpty();
    }
  }

  @Test
  void onAPhoneEveryLegendEndsAboveItsPlot() throws Exception {
    try (Browser browser = new Browser()) {
      for (int width : new int[] {320, 390}) {
        browser.open(report, width);
        assertThat(
                browser.eval(
                    """
                    [...document.querySelectorAll('.chart')].map((node) => {
                      const chart = echarts.getInstanceByDom(node);
                      const legend = chart.getViewOfComponentModel(chart.getModel().getComponent('legend')).group;
                      const box = legend.getBoundingRect();
                      return chart.getOption().grid[0].top - (legend.y + box.y + box.height);
                    })\
                    """))
            .hasSizeGreaterThan(4)
            .allMatch(gap -> gap.asDouble() > 0);
      }
    }
  }

  @Test
  void inPrintEveryTableFitsThePage() throws Exception {
    try (Browser browser = new Browser()) {
      browser.layOutForPrint();
      browser.open(report, 700);
      assertThat(
              browser.eval(
                  "[...document.querySelectorAll('table')].map((table) =>"
                      + " table.getBoundingClientRect().right)"))
          .isNotEmpty()
          .allMatch(right -> right.asInt() <= 700);
    }
  }

  private static void assertShowsEveryDelay(Browser browser) throws Exception {
    String shown = browser.shownText(DELAYS);
    assertThat(run.rows(ReplayRow.TABLE))
        .hasSizeGreaterThan(10)
        .allSatisfy(
            row ->
                assertThat(shown)
                    .contains(
                        String.join(
                            " ",
                            row.policy(),
                            Words.amount(row.capacityGpus()),
                            ReplaySentences.range(row),
                            Words.count(row.jobs()),
                            Words.duration(row.meanDelayS()),
                            Words.duration(row.p95DelayS()),
                            Words.duration(row.maxDelayS()))));
  }
}
