package dev.headroom.ingest.capacity;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.source.Sources;
import dev.headroom.ingest.text.Cells;
import dev.headroom.ingest.text.Dialect;
import dev.headroom.ingest.text.Header;
import dev.headroom.ingest.text.Rows;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Capacities by POOL or TRACE/POOL.
 *
 * @param milliGpus every stated capacity
 * @param typed the names that this command gave one by one, which must exist; a file may list idle
 *     pools
 * @param merges for a partition, the pool that it becomes part of
 */
public record StatedCapacities(
    SortedMap<String, Long> milliGpus, SortedSet<String> typed, SortedMap<String, String> merges) {
  public static final StatedCapacities NONE =
      new StatedCapacities(
          Collections.emptySortedMap(), Collections.emptySortedSet(), Collections.emptySortedMap());

  private static final List<String> SIZE_COLUMNS = List.of("gpus", "capacity", "capacitygpus");

  /** Reads the files that the options name. */
  public static StatedCapacities of(CapacityOptions options) throws IOException {
    StatedCapacities stated =
        new StatedCapacities(
            new TreeMap<>(), new TreeSet<>(options.milliGpus().keySet()), new TreeMap<>());
    for (String file : options.files()) {
      stated.addFile(file);
    }
    stated.milliGpus.putAll(options.milliGpus());
    return stated;
  }

  private void addFile(String name) throws IOException {
    Location file = Location.of(name);
    if (!file.exists() || file.isFolder()) {
      throw UserError.invalid("--capacity", name, "POOL=N, or a CSV file that exists");
    }
    try (Sources sources = new Sources(name, file, null, null)) {
      Source source = sources.next();
      Optional<Header> header =
          source == null
              ? Optional.empty()
              : Header.find(
                  source.head(),
                  Dialect.candidates(),
                  names ->
                      Header.keys(names).contains("pool")
                          && !Collections.disjoint(Header.keys(names), SIZE_COLUMNS));
      if (source == null || header.isEmpty()) {
        throw UserError.at(
            name,
            1,
            "a file of capacities needs a header with the columns pool and gpus, and may have"
                + " partitions and trace.");
      }
      Rows rows = header.get().rows(source);
      List<String> keys = header.get().keys();
      for (String[] row = rows.next(); row != null; row = rows.next()) {
        try {
          addRow(row, keys);
        } catch (UserError e) {
          throw UserError.at(name, rows.line(), e.getMessage() + ". Mend the line.");
        }
      }
    }
  }

  private void addRow(String[] row, List<String> keys) {
    if (Arrays.stream(row).skip(keys.size()).anyMatch(cell -> !cell.isEmpty())) {
      throw new UserError("it has more cells than the header; separate partitions by spaces");
    }
    String trace = Cells.at(row, keys.indexOf("trace"));
    String prefix = trace.isEmpty() ? "" : trace + "/";
    String pool = Cells.at(row, keys.indexOf("pool"));
    String size = Cells.at(row, SIZE_COLUMNS.stream().mapToInt(keys::indexOf).max().orElseThrow());
    if (pool.isEmpty()) {
      throw new UserError("the pool has no name");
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
