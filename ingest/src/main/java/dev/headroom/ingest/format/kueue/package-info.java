/** Kueue's Workloads, from lists and watches. */
package dev.headroom.ingest.format.kueue;
