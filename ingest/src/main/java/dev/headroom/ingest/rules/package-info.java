/**
 * What a Slurm site lays down: its partitions, its limits on use, its downtime, and the period that
 * its log covers.
 */
@NullMarked
package dev.headroom.ingest.rules;

import org.jspecify.annotations.NullMarked;
