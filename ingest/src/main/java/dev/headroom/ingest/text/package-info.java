/**
 * Rows, numbers and times as people and programs write them. What is ambiguous is settled for a
 * whole file, or refused.
 */
@NullMarked
package dev.headroom.ingest.text;

import org.jspecify.annotations.NullMarked;
