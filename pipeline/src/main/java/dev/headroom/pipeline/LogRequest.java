package dev.headroom.pipeline;

import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SitePart;
import dev.headroom.pipeline.options.ReadingOptions;
import java.util.List;
import java.util.Set;

/**
 * Which logs to work on, and what they are like.
 *
 * @param inputs files, folders or catalogue names; none to continue the run that the folder holds,
 *     or else to read the sample
 * @param site what this command states of the cluster, with its files unread
 * @param forgotten what it takes back of what the folder remembers
 */
public record LogRequest(
    List<String> inputs, Requested<ReadingOptions> reading, Site site, Set<SitePart> forgotten) {}
