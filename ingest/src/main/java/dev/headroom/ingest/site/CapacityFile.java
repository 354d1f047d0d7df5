package dev.headroom.ingest.site;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.Flags;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.slurm.SlurmConf;
import dev.headroom.ingest.slurm.Tres;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.source.Sources;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.text.BadValue;
import dev.headroom.ingest.text.Cells;
import dev.headroom.ingest.text.Dialect;
import dev.headroom.ingest.text.Header;
import dev.headroom.ingest.text.TypedRows;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads files of capacities: tables, or what {@code scontrol show partition} prints. */
record CapacityFile(SortedMap<String, Long> milliGpus, SortedMap<String, String> merges) {
  private static final List<String> SIZE_COLUMNS = List.of("gpus", "capacity", "capacitygpus");

  static Site.Capacities read(Site.Capacities stated, Resource resource) throws IOException {
    CapacityFile found = new CapacityFile(new TreeMap<>(), new TreeMap<>());
    for (String file : stated.files()) {
      found.addFile(file, resource);
    }
    return new Site.Capacities(stated.files(), stated.typed(), found.milliGpus, found.merges);
  }

  private void addFile(String name, Resource resource) throws IOException {
    Location file = Location.of(name);
    if (!file.exists() || file.isFolder()) {
      throw UserError.invalid(Flags.CAPACITY, name, "POOL=N, or a CSV file that exists");
    }
    int statedBefore = milliGpus.size() + merges.size();
    try (Sources sources = new Sources(name, file, null, null)) {
      Source source = sources.next();
      if (source != null && SlurmConf.isIn(source.head())) {
        SlurmConf.read(name)
            .entities(SlurmConf.PARTITION)
            .forEach(line -> addPartition(line, resource));
      } else if (source != null) {
        Header header = header(source);
        TypedRows.forEach(source, header, row -> addRow(row, header.keys()));
      }
    }
    if (milliGpus.size() + merges.size() == statedBefore) {
      throw new UserError(
          name
              + ": it states no capacity: it has no pool with "
              + resource.plural()
              + ". Give a row of pool,gpus for each, or give the nodes with --nodes.");
    }
  }

  private static Header header(Source source) {
    return Header.find(
            source.head(),
            Dialect.candidates(),
            names ->
                Header.keys(names).contains("pool")
                    && !Collections.disjoint(Header.keys(names), SIZE_COLUMNS))
        .orElseThrow(
            () ->
                UserError.at(
                    source.name(),
                    1,
                    "a file of capacities needs a header with the columns pool and gpus, and may"
                        + " have partitions and trace."));
  }

  /** Whether some partition's resources, as scontrol prints them, include what is counted. */
  static boolean statesAny(SlurmConf partitions, Resource resource) {
    CapacityFile found = new CapacityFile(new TreeMap<>(), new TreeMap<>());
    partitions.entities(SlurmConf.PARTITION).forEach(line -> found.addPartition(line, resource));
    return !found.milliGpus.isEmpty();
  }

  /** As {@code scontrol show partition} prints it. */
  private void addPartition(SlurmConf.Line line, Resource resource) {
    try {
      long amount = Tres.parse(line.get("TRES")).amount(resource);
      if (amount > 0) {
        milliGpus.put(line.get(SlurmConf.PARTITION), amount * JobRow.MILLI);
      }
    } catch (BadValue e) {
      throw line.invalid("TRES", "a list of resources");
    }
  }

  private void addRow(String[] row, List<String> keys) {
    String trace = Cells.at(row, keys.indexOf("trace"));
    String prefix = trace.isEmpty() ? "" : trace + "/";
    String pool = Cells.at(row, keys.indexOf("pool"));
    String size = Cells.at(row, SIZE_COLUMNS.stream().mapToInt(keys::indexOf).max().orElseThrow());
    if (pool.isEmpty()) {
      throw new UserError("the pool has no name");
    }
    if (size.isEmpty() && Cells.at(row, keys.indexOf("partitions")).isEmpty()) {
      throw new UserError("the pool " + Words.quote(pool) + " has no capacity");
    }
    if (!size.isEmpty()
        && milliGpus.put(prefix + pool, PoolAmounts.milliGpus("capacity", size)) != null) {
      throw new UserError("the pool " + Words.quote(pool) + " has a capacity already");
    }
    for (String partition : Cells.at(row, keys.indexOf("partitions")).split("[\\s,;+]+")) {
      if (!partition.isEmpty()
          && !merges.computeIfAbsent(prefix + partition, key -> pool).equals(pool)) {
        throw new UserError(
            "the partition " + Words.quote(partition) + " is in another pool already");
      }
    }
  }
}
