package dev.headroom.ingest.sacctmgr;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.rules.Downtime;
import dev.headroom.ingest.slurm.Hostlist;
import dev.headroom.ingest.slurm.Tres;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.text.Cells;
import dev.headroom.ingest.text.Times;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the listings of events and reservations. */
public record DowntimeListings(Times times) {
  /** A star marks a node that does not answer. One that is only powered down still takes jobs. */
  private static final Pattern OUT_OF_SERVICE =
      Pattern.compile("(?i)(.*\\+)?(down|drain|drng|fail|futr|future|inval|maint|boot).*|.*\\*");

  /** The times in which a node was out of service. An event without a node is about the cluster. */
  public List<Downtime> events(String file) throws IOException {
    List<Downtime> all = new ArrayList<>();
    Listing.EVENTS.read(
        file,
        row -> {
          String node = row.get("nodename", "node");
          if (!node.isEmpty()
              && (!row.has("state") || OUT_OF_SERVICE.matcher(row.get("state")).matches())) {
            all.add(downtime(row, "", Hostlist.expand(node), 0));
          }
        });
    return all;
  }

  /** A reservation of licences alone holds no node, and is left out. */
  public List<Downtime> reservations(String file) throws IOException {
    List<Downtime> all = new ArrayList<>();
    Listing.RESERVATIONS.read(
        file,
        row -> {
          String nodes = row.get("nodename", "nodes").replace("(null)", "");
          long cpus = Tres.parse(row.get("tres")).amount(Resource.CPU);
          if (row.get("name").isEmpty()) {
            throw new UserError("the reservation has no name");
          }
          if (!nodes.isEmpty() || cpus > 0 || !row.has("tres")) {
            all.add(downtime(row, row.get("name"), Hostlist.expand(nodes), cpus));
          }
        });
    return all;
  }

  private Downtime downtime(Listing.Row row, String name, List<String> nodes, long cpus) {
    long from = time(row.get("timestart"));
    long to = Cells.isMissing(row.get("timeend")) ? Long.MAX_VALUE : time(row.get("timeend"));
    return new Downtime(row.get("cluster"), name, nodes, cpus, from, Math.max(from, to));
  }

  private long time(String cell) {
    // A spreadsheet may have turned it into a count of days.
    if (Times.lacksTimeOfDay(cell) || cell.matches("\\d{1,6}([.,]\\d+)?")) {
      throw new UserError(Words.quote(cell) + " is no date with a time of day");
    }
    return times.millis(cell);
  }
}
