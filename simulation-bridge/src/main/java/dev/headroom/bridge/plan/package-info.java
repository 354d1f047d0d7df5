/**
 * Replays a pool's own jobs as they are and as changed: with new jobs, more demand, other GPUs or
 * another scheduler. Every answer comes with a check against the log.
 */
@NullMarked
package dev.headroom.bridge.plan;

import org.jspecify.annotations.NullMarked;
