/** One pass over the jobs, which counts them by pool and size. */
@NullMarked
package dev.headroom.analysis.census;

import org.jspecify.annotations.NullMarked;
