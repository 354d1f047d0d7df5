/** Microsoft Philly's {@code cluster_job_log} (Jeon et al., USENIX ATC 2019). */
@NullMarked
package dev.headroom.ingest.format.philly;

import org.jspecify.annotations.NullMarked;
