/** How the pipeline speaks to its user: errors that they can mend, and progress. */
@NullMarked
package dev.headroom.data.user;

import org.jspecify.annotations.NullMarked;
