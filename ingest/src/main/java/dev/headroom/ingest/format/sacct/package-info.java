/** Slurm's accounting exports: {@code sacct} as delimited text, in fixed width, and as JSON. */
@NullMarked
package dev.headroom.ingest.format.sacct;

import org.jspecify.annotations.NullMarked;
