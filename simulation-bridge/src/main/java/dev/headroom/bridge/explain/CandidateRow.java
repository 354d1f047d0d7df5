package dev.headroom.bridge.explain;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A row of the candidates table. */
public record CandidateRow(
    @Doc("The number of the choice, from 1. One instant can have several.") long choice,
    @Doc(value = "The instant, on the log's clock.", unit = "s") double timeS,
    @Doc("The job that would start; empty for waiting.") @Nullable String jobId,
    @Doc("The nodes that it would get, with commas between.") @Nullable String nodes,
    @Doc("The speed of its slowest GPU there.") @Nullable Double speed,
    @Doc("Whether they hold its model.") @Nullable Boolean warm,
    @Doc(value = "How long it would hold them, loading and draining included.", unit = "s")
        @Nullable Double lengthS,
    @Doc(
            "Under lookahead: the progress, of which more is better, or the seconds until all jobs"
                + " in hand end. A placement rule has no score.")
        @Nullable Double score,
    @Doc("Whether this is what was done.") boolean chosen)
    implements Serializable {
  public static final Table<CandidateRow> TABLE =
      Table.of(
          "candidates",
          CandidateRow.class,
          "An explanation on nodes: the last 200 choices that the job was part of, each with what"
              + " else could have been done.");
}
