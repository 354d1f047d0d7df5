package dev.headroom.export;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.MeasureStage;
import dev.headroom.analysis.waits.WaitsStage;
import dev.headroom.bridge.place.PlaceStage;
import dev.headroom.bridge.replay.ReplayStage;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.export.format.OutputFormat;
import dev.headroom.export.html.Report;
import dev.headroom.export.notebook.Notebook;
import dev.headroom.export.wording.Results;
import dev.headroom.ingest.spark.IngestStage;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes the report, the notebook and the tables in further formats. */
public final class ExportStage {
  public static final String NAME = "export";

  /** The stages whose tables it presents. */
  public static final List<String> AFTER =
      List.of(
          IngestStage.NAME, MeasureStage.NAME, WaitsStage.NAME, PlaceStage.NAME, ReplayStage.NAME);

  public static final String REPORT = "report.html";

  private ExportStage() {}

  public static void run(Tables tables, Results results, ExportOptions options, Workspace work)
      throws IOException {
    work.writeText(REPORT, Report.html(results, tables));
    work.writeEditable("notebook.ipynb", Notebook.json());
    Set<String> files =
        AFTER.stream()
            .flatMap(
                stage -> requireNonNull(results.manifest().stages().get(stage)).files().stream())
            .collect(Collectors.toSet());
    for (OutputFormat format : EnumSet.copyOf(options.tableFormats())) {
      format.writeAll(tables, results, files, work);
    }
  }
}
