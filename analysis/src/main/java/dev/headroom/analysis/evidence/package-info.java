/**
 * A first pass over a log, which checks what the site states against it and infers what the site
 * leaves out.
 */
@NullMarked
package dev.headroom.analysis.evidence;

import org.jspecify.annotations.NullMarked;
