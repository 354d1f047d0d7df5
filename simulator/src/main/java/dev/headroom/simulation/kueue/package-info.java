/**
 * Kueue's scheduler: which Workload a cycle admits, on which flavor, and whom it preempts. The
 * rules are those of Kueue 0.19 without fair sharing.
 */
package dev.headroom.simulation.kueue;
