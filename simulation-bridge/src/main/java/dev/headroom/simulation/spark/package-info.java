/** Spreads synthetic runs over Spark tasks. */
@NullMarked
package dev.headroom.simulation.spark;

import org.jspecify.annotations.NullMarked;
