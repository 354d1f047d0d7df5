/** Why one policy lost to another, for the terminal and for explain.html. */
@NullMarked
package dev.headroom.export.explain;

import org.jspecify.annotations.NullMarked;
