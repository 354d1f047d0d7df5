package dev.headroom.ingest.format.pai;

import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.text.Dialect;
import dev.headroom.ingest.text.Header;
import dev.headroom.ingest.text.Numbers;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The tables, which have no header and are told apart by the shape of their rows. */
enum PaiTable {
  JOBS(1, 3, "job_name,inst_id,user,status,start_time,end_time"),
  TASKS(
      2,
      3,
      "job_name,task_name,inst_num,status,start_time,end_time,plan_cpu,plan_mem,plan_gpu,gpu_type"),
  INSTANCES(
      3, 5, "job_name,task_name,inst_name,worker_name,inst_id,status,start_time,end_time,machine"),
  MACHINES(4, -1, "machine,gpu_type,cap_cpu,cap_mem,cap_gpu"),
  GROUP_TAGS(5, -1, "inst_id,user,gpu_type_spec,group,workload");

  private static final Set<String> STATUSES =
      Set.of("Terminated", "Failed", "Running", "Waiting", "Interrupted", "Ready", "Cancelled");
  private static final Set<String> GPU_TYPES =
      Set.of("CPU", "MISC", "P100", "T4", "V100", "V100M32");

  /** How many rows to try, since the first may be damaged. */
  private static final int ROWS_TRIED = 3;

  final int kind;
  private final int statusColumn;
  private final String columns;

  PaiTable(int kind, int statusColumn, String columns) {
    this.kind = kind;
    this.statusColumn = statusColumn;
    this.columns = columns;
  }

  /** A table and its layout in a file. */
  record Found(PaiTable table, Header header) {}

  static Optional<Found> in(Source source) {
    for (PaiTable table : values()) {
      Optional<Header> named =
          Header.find(source.head(), Dialect.candidates(), table.names()::equals);
      if (named.isPresent()) {
        return Optional.of(new Found(table, named.get()));
      }
    }
    // A first line that names a column of times is the header of some other table.
    String firstLine = source.head().firstLine().toLowerCase(Locale.ROOT);
    if (Stream.of("start", "submit", "time").anyMatch(firstLine::contains)
        && !firstLine.matches(".*\\d\\d.*")) {
      return Optional.empty();
    }
    Dialect commas = new Dialect(',', true);
    List<String[]> rows =
        source.head().lines().stream()
            .filter(line -> !line.isBlank())
            .limit(ROWS_TRIED)
            .map(commas::split)
            .toList();
    return Arrays.stream(values())
        .filter(table -> rows.stream().anyMatch(row -> table.fits(row, source.stem())))
        .findFirst()
        .map(table -> new Found(table, new Header(commas, 0, table.names())));
  }

  List<String> names() {
    return List.of(columns.split(","));
  }

  private boolean fits(String[] row, String fileStem) {
    if (row.length != names().size()) {
      return false;
    }
    return switch (this) {
      case MACHINES ->
          (GPU_TYPES.contains(row[1]) || fileStem.equals("pai_machine_spec"))
              && Arrays.stream(row, 2, 5).allMatch(Numbers::isNumber);
      case GROUP_TAGS -> fileStem.equals("pai_group_tag_table");
      default ->
          STATUSES.contains(row[statusColumn])
              && Arrays.stream(row, statusColumn + 1, statusColumn + 3)
                  .allMatch(cell -> cell.isEmpty() || Numbers.isNumber(cell));
    };
  }
}
