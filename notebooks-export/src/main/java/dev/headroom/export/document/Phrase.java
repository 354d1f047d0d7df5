package dev.headroom.export.document;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A stretch of a sentence on a page. An option, and a number with its unit, are never broken across
 * lines.
 */
record Phrase(String text, boolean unbroken) {

  private static final Pattern UNBROKEN =
      Pattern.compile("(?<![\\w-])--[a-z][a-z-]{0,20}|\\d[\\d,.]{0,14} (s|min|h|days|GPUs?)\\b");

  static List<Phrase> of(String sentence) {
    List<Phrase> phrases = new ArrayList<>();
    int done = 0;
    for (MatchResult found : UNBROKEN.matcher(sentence).results().toList()) {
      phrases.add(new Phrase(sentence.substring(done, found.start()), false));
      phrases.add(new Phrase(found.group(), true));
      done = found.end();
    }
    phrases.add(new Phrase(sentence.substring(done), false));
    return phrases;
  }
}
