/**
 * Slurm's view of nodes: what is free on each, which a job gets, whom it preempts, and what
 * backfilling has reserved.
 */
@NullMarked
package dev.headroom.simulation.slurm;

import org.jspecify.annotations.NullMarked;
