package dev.headroom.export.document;

import java.util.List;

/**
 * An item of a list. All but the text may be empty.
 *
 * @param subject what it is about, such as a pool or a term
 * @param anchor the id of the part of the page that the subject links to
 * @param badge the subject's state in a word or two
 * @param style the badge's class in the style sheet
 */
public record Item(String subject, String anchor, String badge, String style, String text) {
  public Item(String subject, String text) {
    this(subject, "", "", "", text);
  }

  List<Phrase> phrases() {
    return Phrase.of(text);
  }

  String line() {
    String opening =
        subject.isEmpty() ? "" : subject + (badge.isEmpty() ? "" : ", " + badge) + ": ";
    return "- " + Text.wrap(opening + text, "  ");
  }
}
