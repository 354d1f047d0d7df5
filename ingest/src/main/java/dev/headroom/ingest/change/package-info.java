/** Changes to a site, in Slurm's own words: one setting, an edited file, or more nodes. */
@NullMarked
package dev.headroom.ingest.change;

import org.jspecify.annotations.NullMarked;
