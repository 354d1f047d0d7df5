/**
 * Reads which nodes a cluster has, from a table or from Slurm, and gives each pool of a log its
 * own.
 */
@NullMarked
package dev.headroom.ingest.nodes;

import org.jspecify.annotations.NullMarked;
