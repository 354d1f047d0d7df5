/**
 * The stage that answers "what should we change?". It makes {@link
 * dev.headroom.bridge.advise.Knob}s from the causes of waiting, replays their steps, chooses on the
 * log's first two thirds and confirms on its last.
 */
@NullMarked
package dev.headroom.bridge.advise;

import org.jspecify.annotations.NullMarked;
