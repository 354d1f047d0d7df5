/** The place stage: each pool against its own simulated boundary, in both views. */
@NullMarked
package dev.headroom.simulation.place;

import org.jspecify.annotations.NullMarked;
