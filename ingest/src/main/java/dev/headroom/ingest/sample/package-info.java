/**
 * The built-in sample: a seeded, synthetic log in Philly's format, and a small Slurm site beside
 * it.
 */
@NullMarked
package dev.headroom.ingest.sample;

import org.jspecify.annotations.NullMarked;
