package dev.headroom.export.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class DocumentTest {
  private record Pool(String name, Double load) {}

  private static Grid<Pool> table(Pool... pools) {
    return new Grid<>(List.of(pools)).text("Pool", Pool::name).fixed("Load", Pool::load, 2);
  }

  @Test
  void aTerminalAlignsNumbersAndLeavesOutWhatIsForThePage() {
    Document document =
        new Document()
            .headline("Two pools")
            .paragraph("")
            .table(
                table(new Pool("gpu", 10.5), new Pool("größer", null))
                    .text("Note", pool -> "page")
                    .onPageOnly()
                    .caption("Shares."))
            .onPage("", new Document().heading("Charts"))
            .table(table())
            .item(new Item("gpu", "", "at risk", "past", "Buy nodes."));
    assertThat(document)
        .hasToString(
            "Two pools\n\n"
                + "Pool     Load\n"
                + "gpu     10.50\n"
                + "größer\n"
                + "Shares.\n"
                + "- gpu, at risk: Buy nodes.\n");
    assertThat(document.html())
        .contains("<h2>Charts</h2>", "data-order=\"10.5\">10.50", "<td>page</td>")
        .containsOnlyOnce("<table>");
  }

  @Test
  void aLineIsNeverBrokenBetweenANumberAndItsUnit() {
    assertThat(new Document().text("x".repeat(96) + " 12 days"))
        .hasToString("x".repeat(96) + "\n12 days\n");
  }

  @Test
  void anOptionIsNeverBrokenFromItsValueOrInItself() {
    Document document = new Document().text("x".repeat(88) + " --max-wait 24h");
    assertThat(document).hasToString("x".repeat(88) + "\n--max-wait 24h\n");
    assertThat(document.html()).contains("<span class=\"unbroken\">--max-wait</span>");
  }

  @Test
  void usersTextStaysTextInEveryKindOfBlock() {
    String name = "<b>\"\u001b[2J";
    Pool pool = new Pool(name, 1.0);
    Document document =
        new Document()
            .heading(name)
            .item(new Item(name, "", name, "", name))
            .table(table(pool).caption(name).grouped(Pool::name))
            .figure(new Figure("usage", name, name, pool, table(pool)))
            .fold("id", new Item(name, name), true, new Document().text(name));
    assertThat(document.toString()).contains("\\u001b[2J").doesNotContain("\u001b");
    assertThat(document.html()).contains("&lt;b&gt;").doesNotContain("<b>", "\u001b");
    assertThat(new Figure("", "", "", pool, null).data()).contains("\\\\u001b");
  }

  @Test
  void aChartIsDrawnFromTheNumbersOfItsTable() {
    assertThat(table(new Pool("a", 1 / 3.0)).points())
        .containsExactly(List.of(new BigDecimal("0.3333333")));
  }
}
