/** All that is particular to the output folders of earlier releases. */
@NullMarked
package dev.headroom.pipeline.upgrade;

import org.jspecify.annotations.NullMarked;
