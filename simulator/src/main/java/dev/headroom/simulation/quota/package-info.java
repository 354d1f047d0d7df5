/** Limits on what users and accounts may hold. It knows nothing of queues, nodes or time. */
@NullMarked
package dev.headroom.simulation.quota;

import org.jspecify.annotations.NullMarked;
