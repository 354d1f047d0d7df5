package dev.headroom.simulation.engine;

import dev.headroom.simulation.nodes.NodeAllocation;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a policy could do now, and how good it finds that.
 *
 * @param job the handle of the job to start; for waiting, of the first in the queue
 * @param allocation what starting it would come to; null for waiting
 * @param score in the policy's own terms
 */
public record Candidate(int job, @Nullable NodeAllocation allocation, double score) {}
