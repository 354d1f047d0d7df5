/** The registry of log formats. Each format has a package below this one. */
@NullMarked
package dev.headroom.ingest.format;

import org.jspecify.annotations.NullMarked;
