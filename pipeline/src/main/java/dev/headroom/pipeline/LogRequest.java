package dev.headroom.pipeline;

import dev.headroom.ingest.capacity.CapacityOptions;
import java.util.List;
import java.util.Set;

/**
 * Which logs to work on, and what they are like.
 *
 * @param inputs files, folders or catalogue names; none to continue the run that the folder holds,
 *     or else to read the sample
 * @param capacities those that this command states
 * @param forgotten what it takes back of what the folder remembers
 */
public record LogRequest(
    List<String> inputs,
    Requested<ReadingOptions> reading,
    CapacityOptions capacities,
    Set<SitePart> forgotten) {}
