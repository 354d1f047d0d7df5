package dev.headroom.analysis.evidence;

import dev.headroom.analysis.limits.InferredLimitRow;
import dev.headroom.analysis.queue.LinkedPools;
import dev.headroom.analysis.queue.Periods;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.SiteNodes;
import dev.headroom.analysis.queue.Sweep;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;

/**
 * What the log of some linked pools shows about their site.
 *
 * @param passed by subject, the periods in which a stated limit was not in force
 * @param nodes the site's, without what the log contradicts
 */
public record Evidence(
    SortedMap<String, Periods> passed,
    SiteNodes nodes,
    List<InferredLimitRow> limits,
    List<InferredOutageRow> outages,
    List<DowntimeRow> downtime,
    List<UncountedRow> uncounted)
    implements Serializable {

  /** Takes the jobs in arrival order. */
  public static Evidence of(LinkedPools linked, Iterator<QueuedJob> jobs) {
    EvidencePass pass = new EvidencePass(linked);
    Sweep<EvidencePass.Visit> sweep = new Sweep<>(pass);
    jobs.forEachRemaining(sweep::add);
    sweep.finish();
    return pass.evidence();
  }
}
