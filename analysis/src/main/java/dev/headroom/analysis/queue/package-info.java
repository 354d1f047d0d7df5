/**
 * A log's jobs and their site as the walks over waiting see them, and the sweep through time that
 * those walks share.
 */
@NullMarked
package dev.headroom.analysis.queue;

import org.jspecify.annotations.NullMarked;
