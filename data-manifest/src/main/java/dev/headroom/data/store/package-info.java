/** The output folder: its manifest, its lock, and stages that land whole or not at all. */
@NullMarked
package dev.headroom.data.store;

import org.jspecify.annotations.NullMarked;
