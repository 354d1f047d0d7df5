package dev.headroom.analysis.waits;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SiteFile;
import java.util.List;
import java.util.stream.Stream;

/** A row of the site_files table. */
public record SiteFileRow(
    @Doc("What the file holds.") SiteFile.Kind kind, @Doc("Its address.") String file) {

  public static final Table<SiteFileRow> TABLE =
      Table.of(
          "site_files",
          SiteFileRow.class,
          "The files about the cluster that the causes of waiting rest on.");

  static List<SiteFileRow> of(Site site) {
    return Stream.concat(
            Stream.ofNullable(site.nodes().file())
                .map(file -> new SiteFileRow(SiteFile.Kind.NODES, file)),
            site.rules().files().values().stream()
                .flatMap(List::stream)
                .map(file -> new SiteFileRow(file.kind(), file.address())))
        .distinct()
        .toList();
  }
}
