package dev.headroom.ingest.format.sacct;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Under {@code --delimiter=,} sacct quotes nothing, so its lists fall apart into cells. */
final class CommaLists {
  private static final Pattern RESOURCE =
      Pattern.compile("(billing|cpu|energy|mem|node|pages|vmem|[a-z]+/[^=]+)=\\S*");
  private static final Pattern IN_RANGE = Pattern.compile("[\\d:%.-]+(].*)?");

  private CommaLists() {}

  /**
   * Joins the pieces of each list of resources, and of each range in brackets. Where two lists of
   * resources stand side by side, the second begins with a name that the first has too.
   */
  static String[] rejoin(String[] pieces) {
    List<String> cells = new ArrayList<>();
    Set<String> resources = new HashSet<>();
    StringJoiner cell = new StringJoiner(",");
    boolean inRange = false;
    for (int index = 0; index < pieces.length; index++) {
      Matcher resource = RESOURCE.matcher(pieces[index]);
      boolean isResource = resource.matches();
      boolean goesOn =
          isResource
              ? !resources.isEmpty() && !resources.contains(resource.group(1))
              : inRange && IN_RANGE.matcher(pieces[index]).matches();
      if (!goesOn && index > 0) {
        cells.add(cell.toString());
        cell = new StringJoiner(",");
        resources.clear();
      }
      cell.add(pieces[index]);
      if (isResource) {
        resources.add(resource.group(1));
      }
      int open = pieces[index].lastIndexOf('[');
      int close = pieces[index].lastIndexOf(']');
      inRange = open > close || (inRange && goesOn && close < 0);
    }
    cells.add(cell.toString());
    return cells.toArray(String[]::new);
  }
}
