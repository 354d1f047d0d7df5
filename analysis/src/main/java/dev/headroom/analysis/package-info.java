/**
 * The measure stage: the event walk, pool figures and demand, as Spark jobs over ingest's tables.
 */
@NullMarked
package dev.headroom.analysis;

import org.jspecify.annotations.NullMarked;
