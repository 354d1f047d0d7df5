/**
 * What every Spark job shares: a context that starts when first needed, and a shuffle of packed
 * records.
 */
@NullMarked
package dev.headroom.data.spark;

import org.jspecify.annotations.NullMarked;
