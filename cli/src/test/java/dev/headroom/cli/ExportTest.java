package dev.headroom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.data.spark.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One run, whose pools have names that are markup in some format. */
@Tag("walkthrough")
class ExportTest {
  private static final String SCRIPT = "</script><b>x";
  private static final String FORMULA = "=1+1";
  private static final String BARS = "a|b";
  private static final String MATH = "$\\frac{$ {b} \"q\" <img src=x>";

  @TempDir static Path temp;
  private static Cli run;

  @BeforeAll
  static void export() throws IOException {
    Path log =
        new JobLog()
            .pool(SCRIPT, 400, 6, 1, 2)
            .pool(MATH, 200, 4, 1, 4)
            .pool(FORMULA, 30, 2, 1)
            .pool(BARS, 9, 2, 1, 2)
            .save(temp);
    run =
        Cli.ok(
            temp.resolve("out"),
            "export --seeds 2 --policy srpt,easy:placement=first --table-format"
                + " csv,json,markdown,openmetrics",
            log);
    Cli.ok(
        run.folder(),
        "explain --capacity-scale 0.5 --policy srpt --baseline easy:placement=first --pool",
        SCRIPT);
    Cli.ok(run.folder(), "plan --seeds 2 --add 2x10m@2/hour --target mean=5m --map --pool", SCRIPT);
  }

  @Test
  void namesStayTextInEveryTable() throws IOException {
    assertThat(run.rows(PoolRow.TABLE))
        .extracting(PoolRow::pool)
        .containsExactly(MATH, SCRIPT, FORMULA, BARS);
    assertThat(new ObjectMapper().readTree(run.file("json/pools.json")).findValuesAsText("pool"))
        .containsExactly(MATH, SCRIPT, FORMULA, BARS);
    assertThat(run.file("csv/pools.csv")).contains("\njobs,'=1+1,");
    assertThat(run.file("markdown/pools.md"))
        .contains("| &lt;/script&gt;&lt;b&gt;x |", "| a\\|b |", "| \\$\\\\frac{\\$ ");
    assertThat(
            run.file("report.html")
                + run.file("explain.html")
                + run.file("plan.html")
                + run.file("notebook.ipynb"))
        .doesNotContain(SCRIPT, "<img src=x>");
  }

  @Test
  @Tag("browser")
  void thePagesDrawEveryChartOfflineAtEveryWidth() throws Exception {
    try (Browser browser = new Browser()) {
      for (String page : List.of("report.html", "explain.html", "plan.html")) {
        for (int width : new int[] {1_200, 375}) {
          browser.open(run.folder().resolve(page), width);
          assertThat(
                  browser.eval(
                      "[...document.querySelectorAll('.chart')].map((chart) =>"
                          + " chart.querySelectorAll('svg path').length)"))
              .hasSize(
                  page.equals("report.html")
                      ? 2 + 6 + 6 + 4 + 4 + 1
                      : page.equals("plan.html") ? 1 + 2 + 2 : 6)
              .allMatch(paths -> paths.asInt() > 8);
          assertThat(browser.eval("document.documentElement.scrollWidth").asInt())
              .isLessThanOrEqualTo(width);
          assertThat(browser.texts("b, img")).isEmpty();
          assertThat(browser.requests())
              .filteredOn(address -> !address.startsWith("data:"))
              .containsExactly(run.folder().resolve(page).toUri().toString());
          assertThat(browser.console()).isEmpty();
        }
      }
    }
  }

  @Test
  @Tag("browser")
  void theTableSortsAndNamesStayTextInLabelsAndTooltips() throws Exception {
    try (Browser browser = new Browser()) {
      browser.open(run.folder().resolve("report.html"), 1_200);
      String names = ".pools table:has(th[aria-sort]) td:first-child";
      browser.click(".pools th:last-child button");
      assertThat(browser.texts(names)).containsExactly(BARS, FORMULA, MATH, SCRIPT);
      browser.click(".pools th:last-child button");
      assertThat(browser.texts(names)).containsExactly(SCRIPT, MATH, FORMULA, BARS);
      assertThat(browser.texts("figure.boundary text")).contains(SCRIPT);
      browser.eval(
          "{ const chart = echarts.getInstanceByDom(document.querySelector('.chart'));"
              + " chart.dispatchAction({type: 'showTip', seriesIndex:"
              + " chart.getOption().series.length - 1, dataIndex: 0}); }");
      assertThat(browser.texts("figure.boundary strong"))
          .singleElement()
          .isIn(SCRIPT + ", matched view", MATH + ", matched view");
      assertThat(browser.texts("b, img")).isEmpty();
      assertThat(browser.console()).isEmpty();
    }
  }

  @Test
  @Tag("browser")
  void withTwoHundredPoolsASectionIsDrawnWhenItIsUnfolded(@TempDir Path own) throws Exception {
    JobLog log = new JobLog();
    IntStream.range(0, 200).forEach(pool -> log.pool("pool " + pool, 99, 3, 1, 2, 4));
    Path report = Cli.ok(own.resolve("out"), "run", log.save(own)).folder().resolve("report.html");
    assertThat(Files.size(report)).isLessThan(5_000_000);
    try (Browser browser = new Browser()) {
      browser.open(report, 1_200);
      assertThat(browser.texts("details svg")).isEmpty();
      browser.click("td a");
      assertThat(browser.texts("details[open] svg")).hasSize(4);
      browser.click("details[open] summary");
      assertThat(browser.texts("details[open]")).isEmpty();
      browser.click("td a");
      assertThat(browser.texts("details[open] svg")).as("the same link again").hasSize(4);
    }
  }

  @Test
  @Tag("notebook")
  void theNotebookRunsAndDrawsItsFigures(@TempDir Path own) throws Exception {
    Cli unplaced = Cli.ok(own.resolve("out"), "run", new JobLog().pool("a", 5, 1, 1).save(own));
    for (Cli output : List.of(run, unplaced)) {
      Process jupyter =
          new ProcessBuilder(
                  "jupyter",
                  "nbconvert",
                  "--execute",
                  "--to",
                  "notebook",
                  "--stdout",
                  output.folder().resolve("notebook.ipynb").toString())
              .redirectError(own.resolve("jupyter.log").toFile())
              .start();
      byte[] printed = jupyter.getInputStream().readAllBytes();
      assertThat(jupyter.waitFor()).as(Files.readString(own.resolve("jupyter.log"))).isZero();
      JsonNode executed = new ObjectMapper().readTree(printed);
      assertThat(executed.findValues("image/png")).hasSize(4);
      assertThat(executed.findValues("text/html").toString())
          .contains("median_wait_minutes")
          .doesNotContain(SCRIPT, "<img src=x>");
      assertThat(executed.findValuesAsText("name"))
          .as(executed.findValues("text").toString())
          .doesNotContain("stderr");
    }
  }

  @Test
  @Tag("notebook")
  void frictionlessReadsEveryRowOfATableInParts(@TempDir Path own) throws Exception {
    Path out =
        Cli.run(
                Map.of(Cluster.PARTITIONS, "3"),
                own.resolve("out"),
                "measure",
                new JobLog().pool("a", 90, 3, 1, 2).save(own))
            .expect(0)
            .folder();
    String script =
        "from frictionless import Package; print(sum(len(part.read_rows()) for part in"
            + " Package('datapackage.json').resources if part.title == 'jobs'))";
    Process python =
        new ProcessBuilder("python", "-c", script)
            .directory(out.toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(python.getInputStream().readAllBytes(), UTF_8)).isEqualTo("90\n");
  }

  @Test
  void theGaugesHoldTheStoredValuesAndNamesStayText() throws IOException {
    PoolRow math = run.rows(PoolRow.TABLE).get(0);
    assertThat(run.file("openmetrics/headroom.prom"))
        .contains(
            "headroom_load_ratio{pool=\"$\\\\frac{$ {b} \\\"q\\\" <img src=x>\",trace=\"jobs\"} "
                + math.load()
                + "\n",
            "headroom_placed{policy=\"srpt\",pool=\"a|b\",trace=\"jobs\"} 0.0\n",
            "headroom_wait_p90_seconds{")
        .doesNotContain("headroom_verdict{policy=\"srpt\",pool=\"a|b\"")
        .endsWith("# EOF\n");
  }

  @Test
  @Tag("promtool")
  void promtoolAcceptsTheGauges() throws Exception {
    Process promtool =
        new ProcessBuilder("promtool", "check", "metrics")
            .redirectInput(run.folder().resolve("openmetrics/headroom.prom").toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(new String(promtool.getInputStream().readAllBytes(), UTF_8)).isEmpty();
    assertThat(promtool.waitFor()).isZero();
  }

  @Test
  void eachPageHoldsTheLicencesOfItsScript() throws IOException {
    for (String page : List.of("report.html", "explain.html")) {
      assertThat(run.file(page))
          .contains(
              "TERMS AND CONDITIONS FOR USE, REPRODUCTION",
              "Mike Bostock",
              "Copyright (c) 2017, Baidu Inc.");
    }
  }
}
