package dev.headroom.simulation.engine;

import dev.headroom.simulation.hardware.Stint;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a policy could do now, and how good it finds that.
 *
 * @param job the handle of the job to start; for waiting, of the first in the queue
 * @param stint what starting it would come to; null for waiting
 * @param score in the policy's own terms
 */
public record Candidate(int job, @Nullable Stint stint, double score) {}
