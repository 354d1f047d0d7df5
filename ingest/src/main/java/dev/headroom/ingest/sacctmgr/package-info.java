/** Reads the listings that {@code sacctmgr -P show} prints, by the names of their columns. */
@NullMarked
package dev.headroom.ingest.sacctmgr;

import org.jspecify.annotations.NullMarked;
