/** The walk that gives every instant of every wait its cause, and every GPU hour its state. */
@NullMarked
package dev.headroom.analysis.causes;

import org.jspecify.annotations.NullMarked;
