/** The summary that a command prints. */
@NullMarked
package dev.headroom.export.summary;

import org.jspecify.annotations.NullMarked;
