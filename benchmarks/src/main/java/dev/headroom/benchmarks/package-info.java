/**
 * Compares speeds within one run, since machines are noisy, and checks how often intervals hold the
 * truth.
 */
@NullMarked
package dev.headroom.benchmarks;

import org.jspecify.annotations.NullMarked;
