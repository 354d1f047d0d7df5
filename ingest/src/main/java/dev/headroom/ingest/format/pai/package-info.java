/** Alibaba PAI's v2020 tables and its two samples of 100,000 jobs (Weng et al., NSDI 2022). */
@NullMarked
package dev.headroom.ingest.format.pai;

import org.jspecify.annotations.NullMarked;
