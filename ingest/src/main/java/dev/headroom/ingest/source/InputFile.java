package dev.headroom.ingest.source;

import dev.headroom.data.io.Location;
import dev.headroom.data.store.Manifest;
import java.io.Serializable;
import java.util.List;

/**
 * A file to read, with what one pass over its bytes shows.
 *
 * @param lines its line count, if it is plain text
 * @param splits where it could be cut for tasks, if its format allows
 */
public record InputFile(Manifest.Input listed, Location location, long lines, List<Split> splits) {
  /**
   * A range of bytes. In text it starts a line; in Parquet it stands for the row groups that start
   * in it.
   *
   * @param inQuotesUnder the separators under which it would start inside a quoted cell
   */
  public record Split(long offset, long length, long firstLine, String inQuotesUnder)
      implements Serializable {
    /** This range and the one after it. */
    public Split join(Split next) {
      return new Split(offset, length + next.length, firstLine, inQuotesUnder);
    }
  }

  /**
   * A guess on the high side, for files whose lines could not be counted. Compressed, real logs
   * have 20 bytes or more to a record.
   */
  public long estimatedRecords() {
    return lines > 0 ? lines : listed.bytes() / 16;
  }
}
