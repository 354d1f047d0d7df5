/** The public traces: where they are, and a verified copy of each on this machine. */
@NullMarked
package dev.headroom.data.catalog;

import org.jspecify.annotations.NullMarked;
