/** The tables that ingest stores. */
@NullMarked
package dev.headroom.ingest.schema;

import org.jspecify.annotations.NullMarked;
