package dev.headroom.data.store;

import static java.util.Objects.requireNonNull;

import dev.headroom.data.io.FileScanner;
import dev.headroom.data.io.Location;
import dev.headroom.data.table.ParquetFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.IOUtils;

/**
 * Tells which of an output folder's files are no longer as they were written. Each is read at most
 * once.
 */
final class FileChecks {
  private final Location folder;
  private final FileScanner scanner;
  private final Map<String, Boolean> sound = new HashMap<>();

  FileChecks(Location folder, FileScanner scanner) {
    this.folder = folder;
    this.scanner = scanner;
  }

  /**
   * The CRC-32C of each file. It guards against accidents, and is several times faster than a
   * digest.
   */
  List<String> checksums(List<Location> files) throws IOException {
    return scanner.scan(files, FileChecks::checksum);
  }

  /** Notes files that have just been written. */
  void trust(Collection<String> files) {
    files.forEach(file -> sound.put(file, true));
  }

  /** Those of some files of a stage that are missing or changed. */
  List<String> damaged(Manifest.Stage stage, List<String> files) throws IOException {
    List<String> unchecked = files.stream().filter(file -> !sound.containsKey(file)).toList();
    HashMap<Location, String> expected = new HashMap<>();
    unchecked.forEach(
        file -> expected.put(folder.resolve(file), stage.checksums().getOrDefault(file, "")));
    Iterator<Boolean> results =
        scanner
            .scan(
                unchecked.stream().map(folder::resolve).toList(),
                file -> isSound(file, requireNonNull(expected.get(file))))
            .iterator();
    unchecked.forEach(file -> sound.put(file, results.next()));
    return files.stream().filter(file -> !requireNonNull(sound.get(file))).toList();
  }

  /** Where the manifest has no checksum, the pages of a Parquet file still carry their own. */
  private static boolean isSound(Location file, String checksum) throws IOException {
    if (!file.exists() || file.isFolder()) {
      return false;
    }
    return checksum.isEmpty()
        ? !file.name().endsWith(".parquet") || ParquetFiles.isSound(file)
        : checksum(file).equals(checksum);
  }

  private static String checksum(Location file) throws IOException {
    try (CheckedInputStream in = new CheckedInputStream(file.open(), new CRC32C())) {
      IOUtils.copyLarge(in, OutputStream.nullOutputStream(), new byte[1 << 18]);
      return HexFormat.of().toHexDigits((int) in.getChecksum().getValue());
    }
  }
}
