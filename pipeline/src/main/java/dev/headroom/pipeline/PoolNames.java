package dev.headroom.pipeline;

import java.util.Collection;

/**
 * The pools that an option names. A misspelt one is refused before any stage lands, so that it
 * costs no earlier output.
 */
public record PoolNames(String option, Collection<String> names) {}
