/**
 * Runs the readers over pieces of input, and works out which traces they make. None of it needs
 * Spark.
 */
@NullMarked
package dev.headroom.ingest.read;

import org.jspecify.annotations.NullMarked;
