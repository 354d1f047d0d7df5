/**
 * A plain table of jobs as CSV, JSON or Parquet, which is also how Helios and Acme come, and
 * Helios's daily quotas.
 */
@NullMarked
package dev.headroom.ingest.format.table;

import org.jspecify.annotations.NullMarked;
