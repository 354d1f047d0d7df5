package dev.headroom.ingest.nodes;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.text.Cells;
import dev.headroom.ingest.text.Dialect;
import dev.headroom.ingest.text.Header;
import dev.headroom.ingest.text.Hostlist;
import dev.headroom.ingest.text.Rows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Reads a table with a row for each node. PAI's list of machines is one, whose pools are its types
 * of card.
 */
final class NodeTable {
  private static final List<String> NAME =
      List.of("node", "nodename", "name", "machine", "host", "hostname");
  private static final List<String> POOL = List.of("pool", "partition", "partitions");
  private static final List<String> GPUS =
      List.of("gpus", "capgpu", "gpunum", "numgpus", "gpucount");
  private static final List<String> TYPE = List.of("type", "gputype", "card");
  private static final List<String> SPEED = List.of("speed");
  private static final List<String> PAI_COLUMNS =
      List.of("machine", "gpu_type", "cap_cpu", "cap_mem", "cap_gpu");
  private static final Pattern PAI_ROW =
      Pattern.compile("[^,\\s]+,[A-Z][A-Z0-9]*(,\\d+(\\.\\d+)?){3}");

  private NodeTable() {}

  /** Empty if the source is no such table. */
  static Optional<Header> header(Source source) {
    return Header.find(
            source.head(),
            Dialect.candidates(),
            names -> column(Header.keys(names), NAME) >= 0 && column(Header.keys(names), GPUS) >= 0)
        .or(
            () ->
                Optional.of(new Header(new Dialect(',', true), 0, PAI_COLUMNS))
                    .filter(pai -> PAI_ROW.matcher(source.head().firstLine()).matches()));
  }

  static List<ListedNode> read(Source source, Header header) throws IOException {
    List<String> keys = header.keys();
    List<ListedNode> nodes = new ArrayList<>();
    Rows rows = header.rows(source);
    for (String[] row = rows.next(); row != null; row = rows.next()) {
      try {
        if (Arrays.stream(row).skip(keys.size()).anyMatch(cell -> !cell.isEmpty())) {
          throw new UserError("it has more cells than the header");
        }
        if (!Cells.isTotalLabel(row[0])) {
          nodes.addAll(nodes(row, keys));
        }
      } catch (UserError e) {
        throw UserError.at(source.name(), rows.line(), e.getMessage() + ". Mend the line.");
      }
      NodeFile.requireFew(source.name(), nodes);
    }
    return nodes;
  }

  /** A name such as gpu[01-08] stands for several. */
  private static List<ListedNode> nodes(String[] row, List<String> keys) {
    Function<List<String>, String> cell = names -> Cells.at(row, column(keys, names));
    String name = cell.apply(NAME);
    if (name.isEmpty()) {
      throw new UserError("the node has no name");
    }
    if (!cell.apply(GPUS).matches("\\d{1,6}([.,]0{1,2})?")) {
      throw UserError.invalid(
          "gpus of node " + Words.quote(name),
          Words.quote(cell.apply(GPUS)),
          "a whole number, up to 999,999");
    }
    int gpus = Integer.parseInt(cell.apply(GPUS).replaceFirst("[.,].*", ""));
    String pool = cell.apply(POOL);
    if (pool.isEmpty() && gpus > 0 && column(keys, POOL) >= 0) {
      throw new UserError("the node " + Words.quote(name) + " has no pool");
    }
    Double speed =
        Cells.isMissing(cell.apply(SPEED)) && !Cells.isFailedCalculation(cell.apply(SPEED))
            ? null
            : NodeOptions.speed("speed of node " + Words.quote(name), cell.apply(SPEED));
    List<String> names = name.contains("[") ? Hostlist.expand(name) : List.of();
    return (names.isEmpty() ? List.of(name) : names)
        .stream()
            .map(
                one ->
                    new ListedNode(
                        one,
                        pool.isEmpty() ? List.of() : List.of(pool),
                        gpus,
                        cell.apply(TYPE),
                        speed))
            .toList();
  }

  private static int column(List<String> keys, List<String> names) {
    return names.stream()
        .mapToInt(keys::indexOf)
        .filter(index -> index >= 0)
        .findFirst()
        .orElse(-1);
  }
}
