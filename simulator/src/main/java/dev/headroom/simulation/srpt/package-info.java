/**
 * The inner loop of the boundary search: {@code srpt} with nothing else in play. It knows none of
 * the engine's options, and so takes about two thirds of its time. Tests hold it to the engine's
 * schedules.
 */
@NullMarked
package dev.headroom.simulation.srpt;

import org.jspecify.annotations.NullMarked;
