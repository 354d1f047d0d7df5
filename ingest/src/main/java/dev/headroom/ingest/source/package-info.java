/**
 * From what the user names to bytes and lines: folders, archives, compression, encodings and
 * splits.
 */
@NullMarked
package dev.headroom.ingest.source;

import org.jspecify.annotations.NullMarked;
