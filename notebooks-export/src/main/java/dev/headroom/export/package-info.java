/** The stages that present stored tables. They compute no figure of their own. */
@NullMarked
package dev.headroom.export;

import org.jspecify.annotations.NullMarked;
