package dev.headroom.ingest.site;

import dev.headroom.data.user.Words;
import dev.headroom.ingest.kueue.QueueFiles;
import dev.headroom.ingest.rules.Association;
import dev.headroom.ingest.rules.Downtime;
import dev.headroom.ingest.rules.Partitions;
import dev.headroom.ingest.rules.Qos;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.ingest.rules.Window;
import dev.headroom.ingest.sacctmgr.DowntimeListings;
import dev.headroom.ingest.sacctmgr.LimitListings;
import dev.headroom.ingest.slurm.SlurmConf;
import dev.headroom.ingest.slurm.SlurmPartitions;
import dev.headroom.ingest.text.DateOrder;
import dev.headroom.ingest.text.Times;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads each part of a site's {@link Rules} from its files, or keeps it if one of those is gone.
 */
record RulesReader(ZoneId zone, @Nullable DateOrder dateOrder, Consumer<String> warn) {
  Rules read(Rules stored) throws IOException {
    Optional<SiteFiles> ofWindow = atHand(stored, SitePart.WINDOW);
    Window window = ofWindow.isPresent() ? window(ofWindow.get()) : stored.window();
    Optional<SiteFiles> ofPartitions = atHand(stored, SitePart.PARTITIONS);
    Optional<SiteFiles> ofLimits = atHand(stored, SitePart.LIMITS);
    Optional<SiteFiles> ofDowntime = atHand(stored, SitePart.DOWNTIME);
    Optional<SiteFiles> ofQueues = atHand(stored, SitePart.QUEUES);
    return new Rules(
        stored.files(),
        ofPartitions.isPresent() ? partitions(ofPartitions.get()) : stored.partitions(),
        ofLimits.isPresent() ? limits(ofLimits.get()) : stored.limits(),
        ofDowntime.isPresent() ? downtime(ofDowntime.get(), window) : stored.downtime(),
        window,
        ofQueues.isPresent() ? QueueFiles.read(ofQueues.get().addresses()) : stored.queues());
  }

  private static Optional<SiteFiles> atHand(Rules stored, SitePart part) throws IOException {
    SiteFiles files = new SiteFiles(stored.files().getOrDefault(part, List.of()));
    return stored.states(part) && SiteReader.allExist(files.addresses())
        ? Optional.of(files)
        : Optional.empty();
  }

  private static Partitions partitions(SiteFiles files) throws IOException {
    return SlurmPartitions.read(
        conf(files.first(SiteFile.Kind.PARTITIONS, SiteFile.Kind.SLURM_CONF)), settings(files));
  }

  private UsageLimits limits(SiteFiles files) throws IOException {
    LimitListings listings = new LimitListings();
    List<Qos> qos = new ArrayList<>();
    for (String file : files.of(SiteFile.Kind.QOS)) {
      qos.addAll(listings.qos(file));
    }
    List<Association> associations = new ArrayList<>();
    for (String file : files.of(SiteFile.Kind.ASSOCIATIONS)) {
      associations.addAll(listings.associations(file));
    }
    UsageLimits limits = new UsageLimits(qos, associations);
    if (!limits.isEmpty() && settings(files).ignoresLimits()) {
      warn.accept(
          "AccountingStorageEnforce lacks 'limits', so Slurm holds no job to the limits of its QOS"
              + " or account. Neither does Headroom.");
      return limits.unenforced();
    }
    if (!listings.unmodelled().isEmpty()) {
      warn.accept(
          "These limits are not modelled, so waiting for them reads as another cause: "
              + Words.some(listings.unmodelled(), 6)
              + ".");
    }
    return limits;
  }

  private List<Downtime> downtime(SiteFiles files, @Nullable Window window) throws IOException {
    DowntimeListings listings =
        new DowntimeListings(Times.strict(Window.zone(zone, window), dateOrder));
    Set<Downtime> all = new LinkedHashSet<>();
    for (SiteFile file : files.all()) {
      all.addAll(
          file.kind() == SiteFile.Kind.EVENTS
              ? listings.events(file.address())
              : listings.reservations(file.address()));
    }
    return List.copyOf(all);
  }

  /** Several collections cover the time from the first one's start to the last one's end. */
  private Window window(SiteFiles files) throws IOException {
    List<Window> windows = new ArrayList<>();
    for (SiteFile file : files.all()) {
      windows.add(CollectionFile.read(file.address(), zone, warn));
    }
    return new Window(
        windows.stream().mapToLong(Window::fromMs).min().orElseThrow(),
        windows.stream().mapToLong(Window::toMs).max().orElseThrow(),
        windows.get(0).zone());
  }

  private static SlurmConf settings(SiteFiles files) throws IOException {
    return conf(files.first(SiteFile.Kind.SETTINGS, SiteFile.Kind.SLURM_CONF));
  }

  private static SlurmConf conf(List<SiteFile> file) throws IOException {
    return file.isEmpty() ? SlurmConf.EMPTY : SlurmConf.read(file.get(0).address());
  }
}
