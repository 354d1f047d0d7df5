/**
 * Replays a pool's own jobs as they are and as changed: with new jobs, more demand, other GPUs or
 * another scheduler. The log gives the level of each answer, and the replay gives the change.
 * {@link dev.headroom.bridge.plan.Calibration} ties the two together, and tests the result.
 */
@NullMarked
package dev.headroom.bridge.plan;

import org.jspecify.annotations.NullMarked;
