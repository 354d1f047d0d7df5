package dev.headroom.bridge.plan;

import dev.headroom.ingest.change.EditedFile;
import dev.headroom.ingest.change.MoreNodes;
import dev.headroom.ingest.change.QueueChanges;
import dev.headroom.ingest.change.SiteSetting;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SiteReader;
import java.io.IOException;
import java.util.List;

/** A change to what a site's files state. */
public interface SiteChange extends Change {
  /** Refuses a change that cannot be made, or that no replay would see. */
  Site applyTo(Site site, SiteReader reader) throws IOException;

  /** One setting, in the scheduler's own words. */
  record Setting(String typed, String key, String text) implements SiteChange {
    @Override
    public Site applyTo(Site site, SiteReader reader) {
      return SiteSetting.apply(site, key, text);
    }
  }

  /** A file in place of the site's own of the same kind. */
  record WithFile(String typed, String file) implements SiteChange {
    @Override
    public Site applyTo(Site site, SiteReader reader) throws IOException {
      return EditedFile.apply(site, file, reader);
    }
  }

  /** Some of Kueue's queues in a cohort of their own. */
  record JoinQueues(String typed, List<String> queues) implements SiteChange {
    @Override
    public Site applyTo(Site site, SiteReader reader) {
      return QueueChanges.join(site, queues);
    }
  }

  /** More nodes like those of a type. */
  record AddNodes(String typed, int count, String type) implements SiteChange {
    @Override
    public Site applyTo(Site site, SiteReader reader) {
      return MoreNodes.add(site, count, type);
    }
  }
}
