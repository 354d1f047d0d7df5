package dev.headroom.data.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.headroom.data.io.Location;
import dev.headroom.data.table.CsvWriter;
import dev.headroom.data.table.Part;
import dev.headroom.data.table.RowWriter;
import dev.headroom.data.table.Table;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Collects the files of one stage while it runs. None is visible until the stage has finished. */
public final class Workspace implements Tables {
  private final Location folder;
  private final Map<String, String> files = new TreeMap<>();
  private final Map<String, List<Part>> parts = new TreeMap<>();
  private final Set<String> editable = new HashSet<>();

  Workspace(Location folder) {
    this.folder = folder;
  }

  /** A place for files that the stage needs only while it runs. */
  public Location scratch() {
    return folder.resolve("scratch");
  }

  /** A workspace whose tables can be read, and never reach the output folder. */
  public Workspace aside() {
    return new Workspace(scratch().resolve("aside"));
  }

  /** This workspace's tables, and for all that it lacks, those of another place. */
  public Tables over(Tables others) {
    return new Tables() {
      @Override
      public List<Location> parts(Table<?> table) throws IOException {
        return parts.containsKey(table.name()) ? Workspace.this.parts(table) : others.parts(table);
      }

      @Override
      public long rowCount(Table<?> table) {
        return rowCounts().getOrDefault(table.name(), others.rowCount(table));
      }
    };
  }

  public PartFolder partFolder() {
    return new PartFolder(folder);
  }

  /** Stores a table from the driver, as Parquet and as CSV. */
  public <R extends Record> void write(Table<R> table, List<R> rows) throws IOException {
    try (RowWriter<R> parquet = partFolder().open(table);
        CsvWriter<R> csv = openCsv(table)) {
      for (R row : rows) {
        parquet.write(row);
        csv.write(row);
      }
      adopt(table, List.of(parquet.part()));
    }
  }

  /** Stores a table that tasks wrote to the {@link #partFolder}. */
  public void adopt(Table<?> table, List<Part> written) {
    parts.put(table.name(), written);
    for (int index = 0; index < written.size(); index++) {
      files.put(
          table.parquetFolder() + String.format(Locale.ROOT, "part-%05d.parquet", index),
          written.get(index).file().name());
    }
  }

  /** Stores a file that a task wrote to the {@link #partFolder}. */
  public void adoptFile(String relativePath, Location written) {
    files.put(relativePath, written.name());
  }

  public void writeText(String relativePath, String text) throws IOException {
    try (OutputStream out = create(relativePath)) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /** Writes a file that users are meant to change. Where they have, it goes beside theirs. */
  public void writeEditable(String relativePath, String text) throws IOException {
    editable.add(relativePath);
    writeText(relativePath, text);
  }

  /** Opens a file that will stand at this path in the output folder. */
  public OutputStream create(String relativePath) throws IOException {
    String draft = "file-" + files.size();
    files.put(relativePath, draft);
    return new BufferedOutputStream(folder.resolve(draft).create());
  }

  @Override
  public List<Location> parts(Table<?> table) {
    return parts.getOrDefault(table.name(), List.of()).stream().map(Part::file).toList();
  }

  @Override
  public long rowCount(Table<?> table) {
    return rowCounts().getOrDefault(table.name(), 0L);
  }

  Map<String, String> files() {
    return files;
  }

  Set<String> editable() {
    return editable;
  }

  Location draft(String relativePath) {
    return folder.resolve(requireNonNull(files.get(relativePath)));
  }

  void rename(String relativePath, String otherPath) {
    files.put(otherPath, requireNonNull(files.remove(relativePath)));
  }

  Map<String, String> checksums(FileChecks checks) throws IOException {
    List<String> paths = List.copyOf(files.keySet());
    Iterator<String> sums = checks.checksums(paths.stream().map(this::draft).toList()).iterator();
    Map<String, String> checksums = new TreeMap<>();
    paths.forEach(file -> checksums.put(file, sums.next()));
    return checksums;
  }

  Map<String, Long> rowCounts() {
    Map<String, Long> counts = new TreeMap<>();
    parts.forEach(
        (table, written) -> counts.put(table, written.stream().mapToLong(Part::rows).sum()));
    return counts;
  }

  private <R extends Record> CsvWriter<R> openCsv(Table<R> table) throws IOException {
    return new CsvWriter<>(table, create(table.csvPath()));
  }
}
