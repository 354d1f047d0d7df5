package dev.headroom.export.document;

import dev.headroom.data.user.Words;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The parts of a whole, each with its share. A page draws a bar beside each. */
public record Shares(List<Part> parts) implements Block {

  /** Takes a share from 0 to 1. */
  public record Part(double share, String text) {
    String percent() {
      return Words.share(share);
    }
  }

  @Override
  public List<String> lines() {
    return parts.stream()
        .map(
            part ->
                StringUtils.leftPad(part.percent(), 5) + "  " + Text.wrap(part.text, " ".repeat(7)))
        .toList();
  }
}
