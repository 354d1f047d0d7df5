/**
 * Slurm's own notations, each read in one place: {@code key=value} files, lists of hosts and lists
 * of resources. Also what a configuration sets for the policy {@code slurm}.
 */
@NullMarked
package dev.headroom.ingest.slurm;

import org.jspecify.annotations.NullMarked;
