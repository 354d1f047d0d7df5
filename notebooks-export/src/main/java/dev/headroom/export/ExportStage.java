package dev.headroom.export;

import static java.util.Objects.requireNonNull;

import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.export.format.OutputFormat;
import dev.headroom.export.notebook.Notebook;
import dev.headroom.export.run.Report;
import dev.headroom.export.wording.Results;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes the report, the notebook and the tables in further formats. */
public final class ExportStage {
  public static final String NAME = "export";

  private ExportStage() {}

  public static void run(Tables tables, Results results, ExportOptions options, Workspace work)
      throws IOException {
    work.writeText(Report.FILE, Report.html(results, tables));
    work.writeEditable("notebook.ipynb", Notebook.json());
    Set<String> files =
        Results.STAGES.stream()
            .flatMap(
                stage -> requireNonNull(results.manifest().stages().get(stage)).files().stream())
            .collect(Collectors.toSet());
    for (OutputFormat format : EnumSet.copyOf(options.tableFormats())) {
      format.writeAll(tables, results, files, work);
    }
  }
}
