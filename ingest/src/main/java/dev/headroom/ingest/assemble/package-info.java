/**
 * Turns records into jobs and allocations: attempts, overlaps, windows and pools. None of it needs
 * Spark.
 */
@NullMarked
package dev.headroom.ingest.assemble;

import org.jspecify.annotations.NullMarked;
