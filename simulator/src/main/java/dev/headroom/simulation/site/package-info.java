/**
 * What a site lays down for one replay, as plain values in the engine's units: limits, downtime,
 * and what its nodes and jobs have besides GPUs.
 */
@NullMarked
package dev.headroom.simulation.site;

import org.jspecify.annotations.NullMarked;
