package dev.headroom.analysis.waits;

import dev.headroom.data.store.Tables;
import dev.headroom.ingest.site.SitePools;
import java.time.ZoneId;

/**
 * The log that is walked, and the part of it that is reported.
 *
 * @param log the tables of ingest. Under a window they should be those of the whole log, since a
 *     wait that touches the window has causes outside it
 * @param fromMs the start of the window, or {@code Long.MIN_VALUE}
 * @param toMs its end, or {@code Long.MAX_VALUE}
 * @param cutToWindow whether the tables hold only the window after all
 * @param zone the zone in which a day and a month begin
 */
public record WaitsInput(
    Tables log, long fromMs, long toMs, boolean cutToWindow, ZoneId zone, SitePools site) {}
