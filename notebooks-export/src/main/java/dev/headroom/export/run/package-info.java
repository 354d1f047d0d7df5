/**
 * What a run has found, as the summaries of its commands and as the report. They share their
 * sections.
 */
@NullMarked
package dev.headroom.export.run;

import org.jspecify.annotations.NullMarked;
