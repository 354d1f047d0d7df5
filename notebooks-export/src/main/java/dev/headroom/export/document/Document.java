package dev.headroom.export.document;

import dev.headroom.data.table.Table;
import dev.headroom.data.user.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Headings, sentences, tables and figures, in order. An empty text or table is left out. */
public final class Document {
  record Items(List<Item> items) implements Block {
    @Override
    public List<String> lines() {
      return items.stream().map(Item::line).toList();
    }
  }

  record Section(String style, Document body, boolean inTerminal) implements Block {
    @Override
    public List<String> lines() {
      return inTerminal ? body.lines() : List.of();
    }
  }

  record Fold(String id, Item summary, boolean open, Document body) implements Block {
    @Override
    public List<String> lines() {
      return List.of();
    }
  }

  record Code(List<String> text) implements Block {
    @Override
    public List<String> lines() {
      return text.stream().map(line -> "  " + Words.printable(line)).toList();
    }
  }

  private final List<Block> blocks = new ArrayList<>();

  /** A heading that is itself an answer. */
  public Document headline(String text) {
    return add(Text.Role.HEADLINE, text);
  }

  public Document heading(String text) {
    return add(Text.Role.HEADING, text);
  }

  public Document subheading(String text) {
    return add(Text.Role.SUBHEADING, text);
  }

  public Document paragraph(String text) {
    return add(Text.Role.PARAGRAPH, text);
  }

  /** A paragraph that in a terminal follows what is above it without a gap. */
  public Document text(String text) {
    return add(Text.Role.FOLLOWING, text);
  }

  /** What the reader must know before any figure. */
  public Document banner(String text) {
    return add(Text.Role.BANNER, text);
  }

  /** Why the figures below must not be relied on. */
  public Document doubt(String text) {
    return add(Text.Role.DOUBT, text);
  }

  /** Small print. */
  public Document caption(String text) {
    return add(Text.Role.CAPTION, text);
  }

  public Document shares(List<Shares.Part> parts) {
    blocks.add(new Shares(parts));
    return this;
  }

  /** Lines to be typed, which are never wrapped. */
  public Document code(List<String> lines) {
    if (!lines.isEmpty()) {
      blocks.add(new Code(lines));
    }
    return this;
  }

  public Document item(String text) {
    return text.isEmpty() ? this : item(new Item("", text));
  }

  /** Items that follow each other form one list. */
  public Document item(Item item) {
    if (!blocks.isEmpty() && blocks.get(blocks.size() - 1) instanceof Items list) {
      list.items().add(item);
    } else {
      blocks.add(new Items(new ArrayList<>(List.of(item))));
    }
    return this;
  }

  public Document items(List<String> texts) {
    texts.forEach(this::item);
    return this;
  }

  public Document table(Grid<?> table) {
    if (!table.rows().isEmpty()) {
      blocks.add(table);
    }
    return this;
  }

  /** Only a page shows a figure. */
  public Document figure(Figure figure) {
    blocks.add(figure);
    return this;
  }

  /** Figures that stand side by side where the page is wide enough. */
  public Document figures(List<Figure> figures) {
    Document row = new Document();
    figures.forEach(row::figure);
    return onPage("figures", row);
  }

  /** Says where to find the rows that were not shown, if there are any. */
  public Document more(long hidden, Table<?> table) {
    return text(
        hidden > 0 ? "... and " + Words.count(hidden) + " more in " + table.csvPath() + "." : "");
  }

  public Document add(Document more) {
    blocks.addAll(more.blocks);
    return this;
  }

  /** A part that a page sets in a class of the style sheet. */
  public Document section(String style, Document body) {
    return add(new Section(style, body, true));
  }

  /** The same for a part that a terminal leaves out. */
  public Document onPage(String style, Document body) {
    return add(new Section(style, body, false));
  }

  /** A part of a page that the reader can fold away, and that links can lead to. */
  public Document fold(String id, Item summary, boolean open, Document body) {
    blocks.add(new Fold(id, summary, open, body));
    return this;
  }

  public boolean isEmpty() {
    return blocks.isEmpty();
  }

  /** As a terminal shows it. */
  @Override
  public String toString() {
    return String.join("\n", lines())
            .replaceAll("\n{3,}", "\n\n")
            .replaceFirst("^\n+", "")
            .stripTrailing()
        + "\n";
  }

  /** As the body of a page. */
  String html() {
    return blocks.stream().map(WebPage::html).collect(Collectors.joining());
  }

  private List<String> lines() {
    return blocks.stream().flatMap(block -> block.lines().stream()).toList();
  }

  private Document add(Text.Role role, String text) {
    if (!text.isEmpty()) {
      blocks.add(new Text(role, text));
    }
    return this;
  }

  private Document add(Section section) {
    if (!section.body().isEmpty()) {
      blocks.add(section);
    }
    return this;
  }
}
