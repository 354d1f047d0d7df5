/**
 * Nodes, cards of mixed speed and the models that they hold: which GPUs are free, which of them a
 * job gets, and how long it then takes. It knows nothing of queues or of time passing.
 */
@NullMarked
package dev.headroom.simulation.nodes;

import org.jspecify.annotations.NullMarked;
