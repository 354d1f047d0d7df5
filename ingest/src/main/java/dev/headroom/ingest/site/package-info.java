/**
 * The cluster as one immutable value. Reading it, matching it to a log's pools, checking it and
 * warning about it are a class each.
 */
@NullMarked
package dev.headroom.ingest.site;

import org.jspecify.annotations.NullMarked;
