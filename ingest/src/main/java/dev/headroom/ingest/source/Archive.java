package dev.headroom.ingest.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.data.user.UserError;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jspecify.annotations.Nullable;

/** A tar or zip archive, streamed entry by entry. No entry is ever written to disk. */
abstract class Archive {
  private static final Set<String> WORKBOOK_ENTRIES =
      Set.of("[Content_Types].xml", "xl/workbook.xml", "mimetype");

  /** The bytes of the current entry. */
  abstract InputStream entry();

  /** Moves to the next regular file and gives its path, or null after the last. */
  abstract @Nullable String next() throws IOException;

  static Archive open(Packaging packaging, String name, InputStream in) {
    return packaging == Packaging.ZIP ? new Zip(name, in) : new Tar(in);
  }

  static UserError workbook(String name) {
    return new UserError(
        name
            + ": this is a spreadsheet workbook, which Headroom does not read. Save the sheet of"
            + " jobs as CSV.");
  }

  private static final class Tar extends Archive {
    private final InputStream in;
    private final TarArchiveInputStream tar;

    Tar(InputStream in) {
      this.in = in;
      tar = new TarArchiveInputStream(in, UTF_8.name());
    }

    @Override
    InputStream entry() {
      return tar;
    }

    @Override
    @Nullable String next() throws IOException {

      for (ArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (entry instanceof TarArchiveEntry file
            && file.isFile()
            && !file.isSymbolicLink()
            && !file.isLink()) {
          return file.getName();
        }
      }
      // Reading to the end makes the compression around the archive check its length and checksum.
      in.transferTo(OutputStream.nullOutputStream());
      return null;
    }
  }

  private static final class Zip extends Archive {
    private final String name;
    private final DirectoryWatch in;
    private final ZipInputStream zip;

    Zip(String name, InputStream bytes) {
      this.name = name;
      in = new DirectoryWatch(bytes);
      zip = new ZipInputStream(in, ISO_8859_1);
    }

    @Override
    InputStream entry() {
      return zip;
    }

    @Override
    @Nullable String next() throws IOException {
      try {
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
          if (WORKBOOK_ENTRIES.contains(entry.getName())
              || entry.getName().startsWith("xl/worksheets/")) {
            throw workbook(name);
          }
          if (!entry.isDirectory()) {
            return entry.getName();
          }
        }
      } catch (IllegalArgumentException e) {
        throw new ZipException("an entry's name is not valid text");
      }
      in.transferTo(OutputStream.nullOutputStream());
      if (!in.endsWithDirectory()) {
        throw new EOFException("the zip archive has no closing directory");
      }
      return null;
    }
  }

  /** Keeps the last bytes read. A zip that is cut between entries shows it only by its ending. */
  private static final class DirectoryWatch extends FilterInputStream {
    private static final int KEPT = 4096;
    private static final int CLOSING_RECORD_BYTES = 22;

    private final byte[] tail = new byte[KEPT];

    DirectoryWatch(InputStream in) {
      super(in);
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int read = in.read(buffer, offset, length);
      int kept = Math.min(Math.max(read, 0), KEPT);
      if (kept > 0) {
        System.arraycopy(tail, kept, tail, 0, KEPT - kept);
        System.arraycopy(buffer, offset + read - kept, tail, KEPT - kept, kept);
      }
      return read;
    }

    boolean endsWithDirectory() {
      return new String(tail, ISO_8859_1).lastIndexOf("PK\u0005\u0006", KEPT - CLOSING_RECORD_BYTES)
          >= 0;
    }
  }
}
