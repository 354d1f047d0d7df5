package dev.headroom.ingest.record;

import java.io.IOException;

/** Reads one log a record at a time, so that no log has to fit in memory. */
public interface LogReader {
  /** The reader of a file that belongs to a trace and is not needed. */
  LogReader EMPTY =
      new LogReader() {
        @Override
        public boolean advance() {
          return false;
        }

        @Override
        public long line() {
          return 1;
        }
      };

  /** Hands the next record to the sink, and says whether there was one. */
  boolean advance() throws IOException;

  /** The line that was last read, for messages. */
  long line();
}
