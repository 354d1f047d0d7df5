package dev.headroom.ingest.record;

import dev.headroom.ingest.source.Source;
import java.io.Serializable;

/**
 * Which trace a log belongs to.
 *
 * @param group logs of one format with the same group form one trace; empty for a file of quotas,
 *     which joins the log beside it
 * @param name what to call the trace, unless another has that name
 * @param folder the path of the log's folder
 */
public record TraceName(String group, String name, String folder) implements Serializable {
  /** A trace of this log alone, named after its file. */
  public static TraceName own(Source source) {
    return new TraceName(source.place().path(), source.stem(), source.folder());
  }

  /** A trace of all logs that ask for this name. */
  public static TraceName shared(String name) {
    return new TraceName(name, name, "");
  }
}
