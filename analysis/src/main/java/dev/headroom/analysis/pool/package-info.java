/** The figures of each pool, and their correlation across pools. */
@NullMarked
package dev.headroom.analysis.pool;

import org.jspecify.annotations.NullMarked;
