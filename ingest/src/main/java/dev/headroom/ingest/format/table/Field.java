package dev.headroom.ingest.format.table;

import dev.headroom.data.user.Flags;
import dev.headroom.data.user.UserError;
import dev.headroom.ingest.text.Cells;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The columns that a table of jobs may have, each with the names that it goes by. */
public enum Field {
  JOB_ID("id", "id_job"),

  POOL("vc", "partition", "queue_name", "cluster"),
  GPUS("gpu_num", "num_gpus", "num_gpu", "ngpus", "tres_alloc"),
  SUBMIT_TIME("submit", "submitted_time", "timestamp", "arrival_time", "time_submit"),
  ELIGIBLE_TIME("eligible", "time_eligible"),
  START_TIME("start", "time_start"),
  END_TIME("end", "time_end"),
  WAIT("wait_time", "queue_time"),
  DURATION("run_time", "used_walltime", "walltime_used"),
  TIME_LIMIT(
      "requested_walltime",
      "walltime_requested",
      "req_walltime",
      "walltime_req",
      "walltime_limit",
      "requested_time",
      "walltime"),
  USER,
  STATUS("state"),
  ACCOUNT("project", "group"),
  QOS,
  NODES("node_num", "num_nodes", "nnodes"),
  NODE_LIST,
  MODEL("image");

  @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
  private final List<String> keys;

  Field(String... aliases) {
    keys = Stream.concat(Stream.of(name()), Arrays.stream(aliases)).map(Cells::key).toList();
  }

  /** The field that {@code --column} means. */
  public static Field named(String name) {
    return find(name)
        .orElseThrow(
            () -> UserError.invalid(Flags.COLUMN, name, "one of " + Arrays.toString(values())));
  }

  static Optional<Field> find(String name) {
    return Arrays.stream(values())
        .filter(field -> field.keys.contains(Cells.key(name)))
        .findFirst();
  }

  /**
   * Whether it is only kept beside a job. No table is refused over such a column, and it may serve
   * as another field too.
   */
  boolean isLabel() {
    return this == ACCOUNT || this == QOS || this == NODES || this == NODE_LIST || this == MODEL;
  }

  boolean isInstant() {
    return this == SUBMIT_TIME || this == ELIGIBLE_TIME || this == START_TIME || this == END_TIME;
  }

  /** Whether it holds a time or a length of time, and so has a unit. */
  boolean hasUnit() {
    return isInstant() || this == WAIT || this == DURATION || this == TIME_LIMIT;
  }

  /** Whether one of these keys is a name of this field. */
  public boolean isAmong(List<String> columnKeys) {
    return !Collections.disjoint(keys, columnKeys);
  }

  /** Its names as {@link Cells#key} spells them, best first. */
  List<String> keys() {
    return keys;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
