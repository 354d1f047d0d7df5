/**
 * What all formats share: the record that a reader makes, and the contracts of readers and of a
 * format's rules.
 */
@NullMarked
package dev.headroom.ingest.record;

import org.jspecify.annotations.NullMarked;
