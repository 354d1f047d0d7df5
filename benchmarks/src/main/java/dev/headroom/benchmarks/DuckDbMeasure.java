package dev.headroom.benchmarks;

import dev.headroom.data.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Writes the tables of ingest and measure with DuckDB, for a clean table of jobs, and prints each
 * pool's figures.
 */
public final class DuckDbMeasure {
  private DuckDbMeasure() {}

  /** Takes the CSV file, and the folder to write to. */
  public static void main(String[] args) throws IOException, SQLException {
    Path folder = Files.createDirectories(Path.of(args[1]));
    String script =
        Resources.text(DuckDbMeasure.class, "measure.sql")
            .replace("$input", args[0].replace("'", "''"))
            .replace("$out", folder.toString().replace("'", "''"));
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute(script);
      try (ResultSet pools =
          statement.executeQuery(
              "SELECT jobs, mean_concurrency, mean_gpus, peak_concurrency, peak_gpus, p99_gpus FROM"
                  + " pools ORDER BY pool")) {
        while (pools.next()) {
          for (int column = 1; column <= pools.getMetaData().getColumnCount(); column++) {
            System.out.println(pools.getDouble(column));
          }
        }
      }
    }
  }
}
