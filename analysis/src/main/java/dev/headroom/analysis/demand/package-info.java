/** How many GPUs jobs ask for, and how the tail compares with a geometric mix. */
@NullMarked
package dev.headroom.analysis.demand;

import org.jspecify.annotations.NullMarked;
