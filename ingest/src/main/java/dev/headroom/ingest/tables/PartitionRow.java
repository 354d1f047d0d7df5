package dev.headroom.ingest.tables;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A row of the partitions table. */
public record PartitionRow(
    @Doc(TRACE_DOC) String trace,
    @Doc("The pool that it is, or is a part of.") String pool,
    @Doc("The partition.") String partition,
    @Doc("True if the jobs of another partition can preempt all of its own.") boolean preemptible,
    @Doc("True if it has every node of its pool.") boolean hasAllNodes,
    @Doc("Its nodes with GPUs, as the site's files and the log show them, with commas between.")
        @Nullable String nodes)
    implements OfPool, Serializable {

  public static final Table<PartitionRow> TABLE =
      Table.of(
          "partitions",
          PartitionRow.class,
          "The partitions of a Slurm log in which jobs asked for GPUs, and their pools.");

  public List<String> nodeNames() {
    return nodes == null ? List.of() : List.of(nodes.split(","));
  }

  /** The pools that hold only preemptible partitions. */
  public static Set<PoolKey> preemptiblePools(List<PartitionRow> rows) {
    Set<PoolKey> pools =
        rows.stream().map(OfPool::key).collect(Collectors.toCollection(HashSet::new));
    rows.stream().filter(row -> !row.preemptible).forEach(row -> pools.remove(row.key()));
    return pools;
  }
}
