/** The Standard Workload Format of the Parallel Workloads Archive. */
@NullMarked
package dev.headroom.ingest.format.swf;

import org.jspecify.annotations.NullMarked;
