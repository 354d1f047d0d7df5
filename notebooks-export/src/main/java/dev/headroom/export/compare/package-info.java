/** Two output folders side by side. */
@NullMarked
package dev.headroom.export.compare;

import org.jspecify.annotations.NullMarked;
