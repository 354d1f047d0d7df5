package dev.headroom.ingest.nodes;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.source.Lines;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.text.Cells;
import dev.headroom.ingest.text.Hostlist;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads what {@code sinfo -N} prints. Without a header, the first column is the node, the second
 * its partition, and the first number after its Gres its processors.
 */
final class SinfoNodes {
  private static final Pattern SEPARATOR = Pattern.compile("\\s*\\|\\s*|\\s+");
  private static final Pattern GRES = Pattern.compile("(.*,)?gpu(:.*)?|\\(null\\)");

  private SinfoNodes() {}

  static List<ListedNode> read(Source source, Resource resource) throws IOException {
    List<ListedNode> nodes = new ArrayList<>();
    List<String> header = List.of();
    Lines lines = source.lines();
    for (String line = lines.next(); line != null; line = lines.next()) {
      String[] cells = SEPARATOR.split(line.strip(), -1);
      if (List.of(cells).contains("NODELIST") || List.of(cells).contains("HOSTNAMES")) {
        header = List.of(cells);
        // With -l, a line with the date stands above the header.
        nodes.clear();
      } else if (cells.length > 2 || (cells.length > 1 && !header.isEmpty())) {
        int gres =
            header.isEmpty()
                ? firstFrom(2, cells, GRES.asMatchPredicate())
                : header.indexOf("GRES");
        String processors =
            Cells.at(
                cells,
                header.isEmpty()
                    ? firstFrom(Math.max(2, gres), cells, cell -> cell.matches("\\d+"))
                    : header.indexOf("CPUS"));
        String partition =
            Cells.at(cells, header.isEmpty() ? 1 : header.indexOf("PARTITION")).replace("*", "");
        requireWhole(source, lines, Cells.at(cells, gres));
        for (String name :
            Hostlist.expand(
                Cells.at(
                    cells,
                    Math.max(
                        0, Math.max(header.indexOf("NODELIST"), header.indexOf("HOSTNAMES")))))) {
          nodes.add(
              ListedNode.ofSlurm(
                  name,
                  partition.isEmpty() ? List.of() : List.of(partition),
                  Cells.at(cells, gres),
                  processors.matches("\\d{1,6}") ? Integer.parseInt(processors) : 0,
                  resource));
        }
        NodeFile.requireFew(source.name(), nodes);
      }
    }
    return nodes;
  }

  /** A column of fixed width cuts gpu:a100:8 to something that would read as one GPU. */
  private static void requireWhole(Source source, Lines lines, String gres) {
    if (gres.matches("(.*,)?gpu:(\\d*[a-zA-Z][^:,(]*:?)?")) {
      throw UserError.at(
          source.name(),
          lines.number(),
          "the Gres "
              + Words.quote(gres)
              + " is cut short. Print it whole, with sinfo -N -o \"%N %R %G %c\".");
    }
  }

  private static int firstFrom(int from, String[] cells, Predicate<String> wanted) {
    return IntStream.range(from, cells.length)
        .filter(index -> wanted.test(cells[index]))
        .findFirst()
        .orElse(-1);
  }
}
