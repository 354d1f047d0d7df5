package dev.headroom.export.document;

import dev.headroom.data.user.Words;
import java.util.List;
import org.apache.commons.text.WordUtils;

/** A heading or a paragraph. */
record Text(Role role, String text) implements Block {
  private static final int WIDTH = 100;

  /**
   * A line may break at a space, but not between a number and its unit, or an option and its value.
   */
  private static final String BREAK = "(?<!\\d|--[a-z-]{1,20}) ";

  /** What a text is for, with its element and its class on a page. */
  enum Role {
    HEADLINE("h2", "headline"),
    HEADING("h2", ""),
    SUBHEADING("h3", ""),
    PARAGRAPH("p", ""),
    FOLLOWING("p", ""),
    BANNER("p", "banner"),
    DOUBT("p", "banner doubt"),
    CAPTION("p", "caption");

    final String tag;
    final String style;

    Role(String tag, String style) {
      this.tag = tag;
      this.style = style;
    }
  }

  @Override
  public List<String> lines() {
    return role == Role.FOLLOWING || role == Role.CAPTION
        ? List.of(wrap(text, ""))
        : List.of("", wrap(text, ""));
  }

  List<Phrase> phrases() {
    return Phrase.of(text);
  }

  /** Takes what stands before each line after the first. */
  static String wrap(String text, String indent) {
    return WordUtils.wrap(
        Words.printable(text), WIDTH - indent.length(), "\n" + indent, false, BREAK);
  }
}
