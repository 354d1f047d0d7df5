package dev.headroom.export.format;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.headroom.data.store.Manifest;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.table.Column;
import dev.headroom.data.table.Table;
import dev.headroom.data.user.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;

/** Describes the tables of an output folder as a Frictionless data package. */
public final class DataPackage {
  public static final String STAGE = "describe";

  private DataPackage() {}

  /** Points to a table's CSV file or, where it has none, to its Parquet files. */
  public static void write(Manifest manifest, Workspace work) throws IOException {
    ObjectMapper mapper = new ObjectMapper();
    ObjectNode root =
        mapper
            .createObjectNode()
            .put("name", "headroom")
            .put("title", "The tables of a Headroom run");
    ArrayNode resources = root.putArray("resources");
    Set<String> files = manifest.files();
    for (Table<?> table : AllTables.LIST) {
      List<String> parts =
          files.stream().filter(file -> file.startsWith(table.parquetFolder())).toList();
      if (parts.isEmpty()) {
        continue;
      }
      ObjectNode resource =
          resources.addObject().put("name", table.name()).put("description", table.description());
      if (files.contains(table.csvPath())) {
        resource
            .put("path", table.csvPath())
            .put("format", "csv")
            .put("mediatype", "text/csv")
            .put("encoding", "utf-8");
      } else {
        resource
            .put("format", "parquet")
            .set("path", mapper.valueToTree(parts.size() == 1 ? parts.get(0) : parts));
      }
      ArrayNode fields = resource.putObject("schema").putArray("fields");
      table.columns().forEach(column -> describe(column, fields.addObject()));
    }
    try (OutputStream out = work.create("datapackage.json")) {
      mapper.writerWithDefaultPrettyPrinter().writeValue(out, root);
    }
  }

  private static void describe(Column column, ObjectNode field) {
    field
        .put("name", column.name())
        .put("type", Words.label(column.type()))
        .put("description", column.description());
    if (!column.unit().isEmpty()) {
      field.put("unit", column.unit());
    }
    if (!column.labels().isEmpty()) {
      column.labels().forEach(field.putObject("constraints").putArray("enum")::add);
    }
  }
}
