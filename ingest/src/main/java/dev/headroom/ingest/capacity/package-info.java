/** Capacities that the user states, on the command line or in a small file. */
@NullMarked
package dev.headroom.ingest.capacity;

import org.jspecify.annotations.NullMarked;
