/**
 * The event walk, cut into ranges of time. Each range is walked from level 0, and offsets are added
 * afterwards.
 */
@NullMarked
package dev.headroom.analysis.walk;

import org.jspecify.annotations.NullMarked;
