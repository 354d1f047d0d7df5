package dev.headroom.ingest.nodes;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.slurm.Gres;
import dev.headroom.ingest.slurm.Hostlist;
import dev.headroom.ingest.source.Lines;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.text.Cells;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads what {@code sinfo} prints as text. Without a header, the first column is the node, the
 * second its partition, and the first number after its Gres its processors.
 */
final class SinfoNodes {
  private static final Pattern SEPARATOR = Pattern.compile("\\s*\\|\\s*|\\s+");
  private static final Pattern GRES = Pattern.compile("(.*,)?gpu(:.*)?|\\(null\\)");
  private static final List<String> NAME = List.of("NODELIST", "HOSTNAMES");

  /**
   * With -O and no widths, sinfo pads or cuts every cell to this, and puts nothing between them.
   */
  private static final int USUAL_WIDTH = 20;

  private final Resource resource;

  /** sinfo repeats a node for each of its partitions, whether or not it prints them. */
  private final Set<ListedNode> nodes = new LinkedHashSet<>();

  private String headerLine = "";
  private List<String> header = List.of();

  private SinfoNodes(Resource resource) {
    this.resource = resource;
  }

  static List<ListedNode> read(Source source, Resource resource) throws IOException {
    SinfoNodes reader = new SinfoNodes(resource);
    // With -l, a line with the date stands above the header.
    boolean beforeHeader = source.head().lines().stream().anyMatch(SinfoNodes::isHeader);
    Lines lines = source.lines();
    for (String line = lines.next(); line != null; line = lines.next()) {
      try {
        if (isHeader(line)) {
          beforeHeader = false;
          reader.headerLine = line;
          reader.header = List.of(cells(line));
        } else if (!beforeHeader) {
          reader.add(line);
        }
      } catch (UserError e) {
        throw UserError.at(
            source.name(),
            lines.number(),
            e.getMessage() + ". Print the nodes again, with sinfo -N -o \"%N %R %G %c\".");
      }
      NodeFile.requireFew(source.name(), reader.nodes.size());
    }
    return List.copyOf(reader.nodes);
  }

  private void add(String line) {
    String[] cells = cells(line);
    boolean bare = header.isEmpty();
    int gresColumn = bare ? firstFrom(2, cells, GRES.asMatchPredicate()) : header.indexOf("GRES");
    String names =
        Cells.at(cells, bare ? 0 : NAME.stream().mapToInt(header::indexOf).max().orElseThrow());
    String partition = Cells.at(cells, bare ? 1 : header.indexOf("PARTITION")).replace("*", "");
    String gres = Cells.at(cells, gresColumn);
    String processors =
        Cells.at(
            cells,
            bare
                ? firstFrom(Math.max(2, gresColumn), cells, cell -> cell.matches("\\d+\\+?"))
                : header.indexOf("CPUS"));
    if (resource == Resource.CPU
        ? processors.isEmpty()
        : !line.contains("gpu:") && !gres.contains("gpu")) {
      return;
    }
    requireWhole(line, cells, gres);
    if (resource == Resource.CPU && !processors.matches("\\d{1,6}")) {
      throw new UserError(
          "its nodes have " + Words.quote(processors) + " processors, which is not one number");
    }
    boolean isFuture =
        bare
            ? Arrays.stream(cells).skip(2).anyMatch(NodeFile::isFuture)
            : NodeFile.isFuture(Cells.at(cells, header.indexOf("STATE")));
    for (String name : isFuture ? List.<String>of() : Hostlist.expand(names)) {
      nodes.add(
          ListedNode.ofSlurm(
              name,
              partition.isEmpty() ? List.of() : List.of(partition),
              Gres.parse(gres),
              processors.matches("\\d{1,6}") && (!bare || resource == Resource.CPU)
                  ? Integer.parseInt(processors)
                  : 0,
              0,
              resource));
    }
  }

  /**
   * A column of fixed width cuts a cell without a mark: gpu:a100:16 may become gpu:a100:1, and a
   * second type of card may vanish. So a cell that fills its column is not believed.
   */
  private void requireWhole(String line, String[] cells, String gres) {
    boolean isPadded = line.contains("  ") || headerLine.contains("  ");
    for (int column = 0; column < cells.length; column++) {
      String cell = cells[column];
      boolean isGres = cell.equals(gres) || cell.contains("gpu:");
      boolean lacksCount = isGres && !cell.matches(".*(:\\d+[KMGTP]?|\\))|gpu");
      if (lacksCount
          || (isPadded
              && (isGres || isRead(column))
              && fillsItsColumn(line, cell, column, isGres))) {
        throw new UserError(
            Words.quote(cell) + " is cut short by the width of its column, or may be");
      }
    }
  }

  private boolean isRead(int column) {
    return header.isEmpty()
        ? column < 2
        : column < header.size()
            && (NAME.contains(header.get(column)) || header.get(column).equals("PARTITION"));
  }

  private boolean fillsItsColumn(String line, String cell, int column, boolean isGres) {
    Matcher padded =
        Pattern.compile(
                "(?<!\\S)"
                    + Pattern.quote(Cells.at(header.toArray(String[]::new), column))
                    + " {2,}")
            .matcher(headerLine);
    if (column >= header.size() || !padded.find()) {
      int from = line.indexOf(cell);
      return from % USUAL_WIDTH == 0
          && cell.length() >= USUAL_WIDTH
          && !line.startsWith(" ", from + cell.length());
    }
    int width = padded.group().length();
    // With -o, a space follows the column. There, a column of names is as wide as its longest.
    return cell.length()
        >= (isGres && width != USUAL_WIDTH && padded.end() < headerLine.length()
            ? width - 1
            : width);
  }

  private static boolean isHeader(String line) {
    return !Collections.disjoint(List.of(cells(line)), NAME);
  }

  private static String[] cells(String line) {
    return SEPARATOR.split(line.strip(), -1);
  }

  private static int firstFrom(int from, String[] cells, Predicate<String> wanted) {
    return IntStream.range(from, cells.length)
        .filter(index -> wanted.test(cells[index]))
        .findFirst()
        .orElse(-1);
  }
}
