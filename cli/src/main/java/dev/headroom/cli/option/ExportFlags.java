package dev.headroom.cli.option;

import dev.headroom.export.ExportOptions;
import dev.headroom.export.format.OutputFormat;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** What is written beside the report and the notebook. */
public final class ExportFlags {
  @Option(
      names = "--table-format",
      paramLabel = "NAME",
      split = ",",
      defaultValue = "csv",
      description =
          "Any of csv, json, markdown, openmetrics. CSV is always written. The folder remembers"
              + " them.")
  List<OutputFormat> formats = new ArrayList<>();

  public ExportOptions options() {
    return new ExportOptions(formats);
  }
}
