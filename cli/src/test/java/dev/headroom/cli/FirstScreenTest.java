package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.data.io.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What every page shows before it is scrolled, and whether a keyboard and a screen reader can use
 * it, in two browsers.
 */
@Tag("browser")
class FirstScreenTest {

  private static final String TAB = "\uE004";
  private static final String ENTER = "\uE007";
  private static final List<String> PAGES =
      List.of("report.html", "advice.html", "plan.html", "explain.html");
  private static final int[][] SCREENS = {{1_366, 650}, {375, 667}};

  @TempDir static Path temp;
  private static Path out;

  @BeforeAll
  static void writePagesOfTheSample() {
    out = Cli.ok(temp.resolve("out"), "run --seeds 2").folder();
    Cli.ok(out, "advise --pool cluster --budget 60");
    Cli.ok(out, "plan --pool cluster --growth 1.2 --target p95=24h --map --seeds 1");
    Cli.ok(out, "explain --pool language --policy srpt");
  }

  /** The texts of the elements that are wholly on the first screen. */
  private static String onTheScreen(Browser browser, String selector) throws Exception {
    return browser
        .eval(
            "[...document.querySelectorAll('"
                + selector
                + "')].filter((node) => node.getBoundingClientRect().bottom <="
                + " innerHeight).map((node) => node.textContent).join('\\n"
                + "')")
        .asText();
  }

  @ParameterizedTest
  @EnumSource
  void eachPageOpensWithItsAnswerAndHidesNoFigureSideways(Browser.Make make) throws Exception {
    Map<String, List<String>> answers =
        Map.of(
            "report.html",
                List.of(
                    "language starving: 5 of 5 large jobs",
                    "Try reserving room",
                    "cluster long waits",
                    "at the limit of 16 GPUs",
                    "Try a higher limit",
                    "research at risk when busy",
                    "Admit at most"),
            "advice.html", List.of("raise the limit of QOS normal", "confirms it"),
            "plan.html", List.of("pool cluster", "With 20% more work"),
            "explain.html",
                List.of(
                    "pool language", "The replay is off the recorded waits", "srpt lost to easy"));
    try (Browser browser = new Browser(make)) {
      for (String page : PAGES) {
        for (int[] screen : SCREENS) {
          browser.open(out.resolve(page), screen[0], screen[1]);
          assertThat(browser.eval("[innerWidth, innerHeight]").toString())
              .isEqualTo("[" + screen[0] + "," + screen[1] + "]");
          assertThat(onTheScreen(browser, "h1")).contains("synthetic-s");
          assertThat(onTheScreen(browser, "h1, h2, p, li"))
              .as("%s at %d", page, screen[0])
              .contains(answers.get(page));
          assertThat(
                  browser.eval(
                      "[document.documentElement, ...document.querySelectorAll('.scroll,"
                          + " td')].filter((box) => !box.closest('details:not([open])') &&"
                          + " box.scrollWidth > box.clientWidth + 1).map((box) =>"
                          + " box.textContent.slice(0, 60))"))
              .as("%s at %d", page, screen[0])
              .isEmpty();
          assertThat(browser.eval("document.querySelector('main').textContent").asText())
              .doesNotContainPattern(
                  "(?<![\\d.,])1 GPUs|\\d\\.\\.\\d|\\b(placed|held|gap|draws|band)\\b");
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void theKeyboardReachesEveryControlAndALinkUnfoldsItsSection(Browser.Make make) throws Exception {
    try (Browser browser = new Browser(make)) {
      browser.open(out.resolve("advice.html"), 1_366, 650);
      int controls =
          browser
              .eval(
                  "{ const all = [...document.querySelectorAll('a, summary, button,"
                      + " select')].filter((node) => node.checkVisibility()); all.forEach((node) =>"
                      + " { node.classList.add('unseen'); node.addEventListener('focus', () =>"
                      + " node.classList.remove('unseen')); }); all[0].focus();"
                      + " all[0].classList.remove('unseen'); return all.length; }")
              .asInt();
      browser.press(TAB.repeat(2 * controls));
      assertThat(controls).isGreaterThan(10);
      assertThat(browser.texts(".unseen")).isEmpty();

      browser.open(out.resolve("report.html"), 375, 667);
      browser.eval(
          "{ document.querySelectorAll('details').forEach((section) =>"
              + " section.removeAttribute('open')); document.querySelector('.findings a').focus();"
              + " }");
      browser.press(TAB + ENTER);
      assertThat(browser.texts("details[open] > summary"))
          .singleElement()
          .asString()
          .startsWith("cluster long waits");
    }
  }

  @ParameterizedTest
  @EnumSource
  void axeFindsNoSeriousFault(Browser.Make make) throws Exception {
    String axe = Resources.text(FirstScreenTest.class, "/axe.min.js");
    try (Browser browser = new Browser(make)) {
      for (String page : PAGES) {
        for (int[] screen : SCREENS) {
          browser.open(out.resolve(page), screen[0], screen[1]);
          JsonNode found =
              browser.eval(
                  "{ "
                      + axe
                      + "; return window.axe.run().then(({ passes, violations }) => ({ passes:"
                      + " passes.length, faults: violations.filter(({ impact }) => ['serious',"
                      + " 'critical'].includes(impact)).map(({ id, nodes }) => id + ': ' +"
                      + " nodes[0].html) })); }");
          assertThat(found.get("passes").asInt()).isGreaterThan(15);
          assertThat(found.get("faults")).as("%s at %d", page, screen[0]).isEmpty();
        }
      }
    }
  }
}
