/** What a plan has found, for the terminal and for plan.html. */
@NullMarked
package dev.headroom.export.plan;

import org.jspecify.annotations.NullMarked;
