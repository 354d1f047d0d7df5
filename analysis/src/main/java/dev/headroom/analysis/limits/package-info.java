/**
 * Follows what is held under each limit as a log goes by, in the ledger that the simulator uses
 * too.
 */
@NullMarked
package dev.headroom.analysis.limits;

import org.jspecify.annotations.NullMarked;
