/** Turns a site, and what its log shows of it, into the rules of a replay. */
@NullMarked
package dev.headroom.bridge.site;

import org.jspecify.annotations.NullMarked;
