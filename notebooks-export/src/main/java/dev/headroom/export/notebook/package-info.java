/** The Jupyter notebook that loads an output folder. */
@NullMarked
package dev.headroom.export.notebook;

import org.jspecify.annotations.NullMarked;
