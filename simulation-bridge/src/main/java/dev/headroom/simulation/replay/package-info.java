/** The replay stage: each pool's real arrivals under each policy, at each capacity. */
@NullMarked
package dev.headroom.simulation.replay;

import org.jspecify.annotations.NullMarked;
