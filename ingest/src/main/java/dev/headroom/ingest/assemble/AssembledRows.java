package dev.headroom.ingest.assemble;

import dev.headroom.ingest.tables.AllocationRow;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.OtherRunRow;
import dev.headroom.ingest.tables.SkippedRow;
import java.util.function.Consumer;

/** Where assembled rows go. */
public record AssembledRows(
    Consumer<JobRow> jobs,
    Consumer<AllocationRow> allocations,
    Consumer<OtherRunRow> otherRuns,
    Consumer<SkippedRow> skipped) {}
