/** The options of the stages, as the manifest holds them. */
@NullMarked
package dev.headroom.pipeline.options;

import org.jspecify.annotations.NullMarked;
