/** The advice, for the terminal and for advice.html. */
@NullMarked
package dev.headroom.export.advise;

import org.jspecify.annotations.NullMarked;
