package dev.headroom.ingest.nodes;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.slurm.Hostlist;
import dev.headroom.ingest.source.Limits;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.text.Cells;
import dev.headroom.ingest.text.Dialect;
import dev.headroom.ingest.text.Header;
import dev.headroom.ingest.text.TypedRows;
import java.io.IOException;
import java.util.ArrayList;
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
      List.of("node", "nodename", "name", "machine", "host", "hostname", "nodelist");
  private static final List<String> POOL =
      List.of("pool", "pools", "partition", "partitions", "queue", "queues", "vc");
  private static final List<String> GPUS =
      List.of("gpus", "capgpu", "gpunum", "numgpus", "gpucount");
  private static final List<String> TYPE = List.of("type", "gputype", "card");
  private static final List<String> SPEED = List.of("speed");
  private static final List<String> PAI_COLUMNS =
      List.of("machine", "gpu_type", "cap_cpu", "cap_mem", "cap_gpu");
  private static final Pattern PAI_ROW =
      Pattern.compile("[^,\\s]+,[A-Z][A-Z0-9]*(,\\d+(\\.\\d+)?){3}");

  /** Such as gpu01-gpu08, gpu01..08 or gpu01 gpu02. */
  private static final Pattern UNCLEAR_LIST =
      Pattern.compile("(\\D+)\\d+((\\s*(\\p{Pd}|to|/|\\+)\\s*|\\s+)\\1\\d.*|\\.\\..+)|.*\\{.*");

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
    TypedRows.forEach(
        source,
        header,
        row -> {
          nodes.addAll(nodes(row, keys));
          if (nodes.size() > Limits.NODES) {
            throw new UserError(
                "the table lists more than the limit of " + Words.count(Limits.NODES, "node"));
          }
        });
    return nodes;
  }

  /** A cell may list several nodes, as in gpu[01-08],big1, and several pools. */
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
            : ListedNode.speed("speed of node " + Words.quote(name), cell.apply(SPEED));
    if (UNCLEAR_LIST.matcher(name).matches()) {
      throw new UserError(
          Words.quote(name)
              + " may be one node or several. Write several as gpu[01-08], or with commas between");
    }
    // sinfo marks the default partition with a star.
    List<String> pools = pool.isEmpty() ? List.of() : List.of(pool.split("\\*?\\s*[,;]\\s*|\\*$"));
    return Hostlist.expand(name.replace(';', ',')).stream()
        .map(one -> new ListedNode(one, pools, gpus, cell.apply(TYPE), speed))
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
