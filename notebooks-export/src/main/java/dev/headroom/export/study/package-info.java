/** What a sweep or a replication of published results has found. */
@NullMarked
package dev.headroom.export.study;

import org.jspecify.annotations.NullMarked;
