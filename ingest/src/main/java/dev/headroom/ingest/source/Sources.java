package dev.headroom.ingest.source;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.UserError;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** The sources in one file: itself, or the entries of an archive, one after another. */
public final class Sources implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;

  /** An open archive, and how many of the opened streams it needs for all of its entries. */
  private record Layer(String name, String path, int depth, Archive archive, int streams) {}

  private final String name;
  private final Location location;
  private final InputFile.@Nullable Split split;
  private final @Nullable Charset encoding;
  private final FSDataInputStream file;
  private final Deque<Layer> archives = new ArrayDeque<>();

  /** What must be closed, outermost first. Decompressors hold memory outside the heap. */
  private final List<Closeable> opened = new ArrayList<>();

  private boolean started;
  private int index;

  /** Opens a whole file, or one split of a plain one. */
  public Sources(
      String name, Location location, InputFile.@Nullable Split split, @Nullable Charset encoding)
      throws IOException {
    this.name = name;
    this.encoding = encoding;
    this.location = location;
    this.split = split;
    file = location.open();
  }

  /** The next source, which ends the one before; null after the last. */
  public @Nullable Source next() throws IOException {
    Source source = null;
    if (!started) {
      started = true;
      source = unwrap(name, location.toString(), file, 0);
    }
    while (source == null && !archives.isEmpty()) {
      Layer layer = archives.getFirst();
      closeDownTo(layer.streams());
      String entry = layer.archive().next();
      if (entry == null) {
        archives.removeFirst();
      } else if (Arrays.stream(entry.split("/"))
          .noneMatch(part -> Inputs.isHidden(part) && !part.equals(".."))) {
        source =
            unwrap(
                layer.name() + "!" + entry,
                layer.path() + "/" + entry,
                CloseShieldInputStream.wrap(layer.archive().entry()),
                layer.depth());
      }
    }
    return source;
  }

  @Override
  public void close() throws IOException {
    try (file) {
      closeDownTo(0);
    }
  }

  private void closeDownTo(int streams) throws IOException {
    while (opened.size() > streams) {
      opened.remove(opened.size() - 1).close();
    }
  }

  /** Takes off compression. Gives null for an archive, whose entries come next. */
  private @Nullable Source unwrap(String sourceName, String path, InputStream wrapped, int depth)
      throws IOException {
    if (depth > Limits.WRAPPINGS) {
      throw new UserError(
          sourceName
              + ": archives and compression are nested more than "
              + Limits.WRAPPINGS
              + " deep, which is the limit. Unpack the log first.");
    }
    InputStream in = new BufferedInputStream(wrapped, BUFFER_BYTES);
    in.mark(Packaging.SIGNATURE_BYTES);
    byte[] signature = in.readNBytes(Packaging.SIGNATURE_BYTES);
    in.reset();
    Packaging packaging = Packaging.of(signature, signature.length);
    if (packaging.isCompression()) {
      // An entry shares its archive's stream, which no second thread may be in when it is closed.
      InputStream decompressed =
          depth == 0 ? new InflatedAhead(packaging.decompress(in)) : packaging.decompress(in);
      opened.add(decompressed);
      return unwrap(sourceName, path, decompressed, depth + 1);
    }
    if (packaging == Packaging.ZIP || packaging == Packaging.TAR) {
      Archive archive = Archive.open(packaging, sourceName, in);
      opened.add(archive.entry());
      archives.addFirst(new Layer(sourceName, path, depth + 1, archive, opened.size()));
      return null;
    }
    if (packaging == Packaging.OLD_WORKBOOK) {
      throw Archive.workbook(sourceName);
    }
    Source.Place place =
        new Source.Place(
            name,
            location,
            index++,
            sourceName,
            path,
            !archives.isEmpty(),
            depth > 0,
            encoding,
            split);
    Charset recodedFrom =
        packaging == Packaging.PARQUET
            ? null
            : encoding != null ? encoding : TextDecoding.wideCharset(signature).orElse(null);
    InputStream text = recodedFrom == null ? in : TextDecoding.toUtf8(in, recodedFrom);
    Head head = Head.read(text, packaging, recodedFrom != null);
    FileEvidence evidence = new FileEvidence(Map.of(), /* maySearch= */ true);
    if (split == null || split.offset() == 0) {
      return new Source(
          place,
          head,
          bounded(new SequenceInputStream(head.bytes(), text)),
          1,
          opened::add,
          evidence);
    }
    file.seek(split.offset());
    return new Source(place, head, bounded(file), split.firstLine(), opened::add, evidence);
  }

  @SuppressWarnings("deprecation") // Its builder is newer than the oldest Spark's Commons IO.
  private InputStream bounded(InputStream in) {
    return split == null ? in : new BoundedInputStream(in, split.length());
  }
}
