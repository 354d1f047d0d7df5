package dev.headroom.ingest.assemble;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.read.Trace;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.PoolBy;
import dev.headroom.ingest.rules.Window;
import dev.headroom.ingest.tables.Attempts;
import dev.headroom.ingest.tables.PartitionRow;
import dev.headroom.ingest.tables.PoolKey;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which allocations count, and in which pool.
 *
 * @param attempts null for what is usual in each format
 * @param from the start of the window; {@code Long.MIN_VALUE} for none
 * @param to its end; {@code Long.MAX_VALUE} for none
 * @param merges for POOL or TRACE/POOL, the pool that it becomes part of
 * @param windowIsDated whether the window was given by dates, and not in seconds
 * @param exported the period that the log was exported for, where the site says; it cuts no job
 */
public record AssembleOptions(
    @Nullable Attempts attempts,
    long from,
    long to,
    @Nullable PoolBy poolBy,
    Map<String, String> merges,
    boolean windowIsDated,
    @Nullable Window exported)
    implements Serializable {
  public static final AssembleOptions DEFAULTS =
      new AssembleOptions(null, Long.MIN_VALUE, Long.MAX_VALUE, null, Map.of(), false, null);

  public AssembleOptions {
    if (from >= to) {
      throw new UserError("Invalid window: --from must be before --to.");
    }
  }

  /** These options with each partition in its pool, and with the site's window. */
  public AssembleOptions at(List<PartitionRow> partitions, @Nullable Window window) {
    Map<String, String> all = new HashMap<>(merges);
    partitions.stream()
        .filter(row -> poolBy == null && !row.pool().equals(row.partition()))
        .forEach(row -> all.put(new PoolKey(row.trace(), row.partition()).toString(), row.pool()));
    return new AssembleOptions(attempts, from, to, poolBy, all, windowIsDated, window);
  }

  public Attempts attempts(Trace trace) {
    return attempts == null ? trace.format().rules().usualAttempts() : attempts;
  }

  /** The pool that a log's own pool is counted in. */
  public String merged(Trace trace, String pool) {
    if (poolBy == PoolBy.NONE) {
      return LogRecord.ONLY_POOL;
    }
    return merges.isEmpty() ? pool : new PoolKey(trace.name(), pool).lookUp(merges).orElse(pool);
  }

  /** Whether any of a stretch lies in the window. One of no length does if its instant does. */
  boolean touches(long start, long end) {
    return start < to && (end > from || start >= from);
  }
}
