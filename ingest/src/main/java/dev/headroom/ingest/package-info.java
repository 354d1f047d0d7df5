/** The ingest stage: runs the readers and the assembler as Spark tasks, and stores their tables. */
@NullMarked
package dev.headroom.ingest;

import org.jspecify.annotations.NullMarked;
