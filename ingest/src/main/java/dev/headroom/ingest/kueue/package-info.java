/** Kueue's objects as kubectl prints them: their notation, and the queues of a site. */
package dev.headroom.ingest.kueue;
