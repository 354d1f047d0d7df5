/** The built-in sample: a seeded, synthetic log in Philly's format. */
@NullMarked
package dev.headroom.ingest.sample;

import org.jspecify.annotations.NullMarked;
